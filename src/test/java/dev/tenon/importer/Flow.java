package dev.tenon.importer;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** Writes a workflow in Designer's XML. */
final class Flow {
  private final StringBuilder nodes = new StringBuilder();
  private final StringBuilder wires = new StringBuilder();

  Flow tool(int id, String kind, String configuration) {
    nodes.append(node(id, kind, configuration));
    return this;
  }

  static String node(int id, String kind, String properties) {
    return "<Node ToolID='%d'><GuiSettings Plugin='AlteryxBasePluginsGui.%s.%s'/><Properties>%s</Properties></Node>\n"
        .formatted(id, kind, kind, properties);
  }

  /** A call of the macro at that path. */
  Flow macro(int id, String path) {
    nodes.append(
        "<Node ToolID='%d'><GuiSettings/><EngineSettings Macro='%s'/></Node>\n"
            .formatted(id, path));
    return this;
  }

  Flow disabled(int id, Flow inside) {
    nodes.append(
        node(id, "ToolContainer", "<Configuration><Disabled value='True'/></Configuration>")
            .replace("</Node>", "<ChildNodes>" + inside.nodes + "</ChildNodes></Node>"));
    return this;
  }

  /** A Text Input; the header and each row are cells with commas between them. */
  Flow text(int id, String header, String... rows) {
    String data =
        Arrays.stream(rows)
            .map(row -> "<r>" + each(row, "<c>%s</c>") + "</r>")
            .collect(Collectors.joining());
    return tool(
        id,
        "TextInput",
        "<Configuration><Fields>%s</Fields><Data>%s</Data></Configuration>"
            .formatted(each(header, "<Field name=\"%s\"/>"), data));
  }

  Flow file(int id, String format, String path, String options) {
    return tool(
        id,
        "DbFileInput",
        "<Configuration><File FileFormat='%s'>%s</File><FormatSpecificOptions>%s</FormatSpecificOptions></Configuration>"
            .formatted(format, path, options));
  }

  /**
   * A Join of two outputs, each a tool's id or {@code id/anchor}; with no keys it is by position.
   */
  Flow join(int id, String left, String right, String leftKeys, String rightKeys, String select) {
    String keys = leftKeys.isEmpty() ? "" : keys("Left", leftKeys) + keys("Right", rightKeys);
    return tool(
            id,
            "Join",
            "<Configuration joinByRecordPos='%s'>%s%s</Configuration>"
                .formatted(leftKeys.isEmpty() ? "True" : "False", keys, embedded(select)))
        .wire(left, id, "Left")
        .wire(right, id, "Right");
  }

  Flow select(int id, String input, String select) {
    return tool(id, "AlteryxSelect", "<Configuration>" + select + "</Configuration>")
        .wire(input, id, "Input");
  }

  /** A tool with any number of inputs, whose wires are named #1, #2 and so on. */
  Flow many(int id, String kind, String settings, String... inputs) {
    tool(id, kind, "<Configuration>" + settings + "</Configuration>");
    for (int i = 0; i < inputs.length; i++) {
      wire(inputs[i], id, "Input", "#" + (i + 1));
    }
    return this;
  }

  Flow wire(String from, int to, String anchor) {
    return wire(from, to, anchor, "");
  }

  private Flow wire(String from, int to, String anchor, String name) {
    String[] origin = (from + "/Output").split("/", -1);
    wires.append(
        "<Connection name='%s'><Origin ToolID='%s' Connection='%s'/><Destination ToolID='%d' Connection='%s'/></Connection>\n"
            .formatted(name, origin[0], origin[1], to, anchor));
    return this;
  }

  static String keys(String wire, String names) {
    return "<JoinInfo connection='%s'>%s</JoinInfo>"
        .formatted(wire, each(names, "<Field field=\"%s\"/>"));
  }

  static String embedded(String select) {
    return "<SelectConfiguration><Configuration>"
        + select
        + "</Configuration></SelectConfiguration>";
  }

  /** Select settings; each entry is the attributes of one SelectField. */
  static String fields(boolean reordered, String... entries) {
    return "<OrderChanged value='%s'/><SelectFields>%s</SelectFields>"
        .formatted(
            reordered ? "True" : "False",
            Arrays.stream(entries)
                .map(entry -> "<SelectField " + entry + "/>")
                .collect(Collectors.joining()));
  }

  /** The stored schema of an output, all text. */
  static String stored(String anchor, String names) {
    return "<MetaInfo connection='%s'><RecordInfo>%s</RecordInfo></MetaInfo>"
        .formatted(anchor, each(names, "<Field name=\"%s\" type='V_String' size='254'/>"));
  }

  private static String each(String cells, String element) {
    return Arrays.stream(cells.split(",", -1))
        .map(cell -> element.formatted(StringEscapeUtils.escapeXml10(cell)))
        .collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return "<AlteryxDocument yxmdVer='2023.1'>\n<Nodes>\n%s</Nodes>\n<Connections>\n%s</Connections>\n</AlteryxDocument>\n"
        .formatted(nodes, wires);
  }
}
