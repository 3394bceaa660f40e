package dev.tenon.importer;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** An Alteryx workflow: its tools, and the wires that carry rows between them. */
final class Workflow {
  /**
   * One tool.
   *
   * @param kind the last word of its plugin's name, such as {@code Join}; or {@code Macro}
   * @param disabled whether a container around it is switched off
   * @param folder that of the macro that it is in, from the workflow's own; else empty
   */
  record Tool(String id, String kind, Xml node, boolean disabled, String folder) {
    /** A path in its settings, as the workflow would name it. */
    String fromWorkflow(String path) {
      return FilenameUtils.getPrefixLength(path) == 0 ? folder + path : path;
    }

    Xml settings() {
      return node.first("Properties/Configuration");
    }

    /** The fields of one output as Designer last saw them; null if it stored none. */
    @Nullable List<Field> storedFields(String anchor) {
      for (Xml stored : node.all("Properties/MetaInfo")) {
        String of = stored.attribute("connection");
        List<Xml> fields = stored.all("RecordInfo/Field");
        if ((of.equals(anchor) || (of.isEmpty() && anchor.equals("Output"))) && !fields.isEmpty()) {
          return Field.distinct(
              fields.stream().map(field -> Field.read(field.attribute("name"), field)).toList());
        }
      }
      return null;
    }
  }

  /**
   * One connection.
   *
   * @param name what tells apart the wires into one anchor, such as {@code #2}
   */
  record Wire(Tool origin, String output, String input, String name) {
    Wire into(String anchor) {
      return new Wire(origin, output, anchor, name);
    }
  }

  private final String name;
  private final Map<String, Tool> tools = new LinkedHashMap<>();
  private final Map<String, List<Wire>> into = new HashMap<>();

  /**
   * For each call of a macro that was inlined, the wires into its Macro Outputs, by their names.
   */
  private final Map<String, List<Wire>> returned = new HashMap<>();

  /** The tools of its own file, and those of them whose settings a caller's answers change. */
  private final List<Tool> own = new ArrayList<>();

  private final List<Tool> actedOn = new ArrayList<>();
  private final boolean repeats;

  private Workflow(String name, boolean repeats) {
    this.name = name;
    this.repeats = repeats;
  }

  static Workflow parse(String name, byte[] xml, String folder) {
    Xml root = Xml.parse(name, xml);
    if (!root.tag().equals("AlteryxDocument")) {
      throw new TenonException(
          ErrorCode.INVALID_WORKFLOW,
          name
              + " starts with <"
              + root.tag()
              + ">, not <AlteryxDocument>; give a file that Designer saved");
    }
    if (!root.first("Nodes").exists()) {
      throw new TenonException(
          ErrorCode.INVALID_WORKFLOW,
          name + " has no <Nodes>; if it is locked, give the copy that was saved before locking");
    }
    Xml runtime = root.first("Properties/RuntimeProperties");
    Workflow workflow =
        new Workflow(
            name, runtime.first("BatchMacro").exists() || runtime.first("IterativeMacro").exists());
    workflow.addTools(root.all("Nodes/Node"), false, folder);
    root.all("Connections/Connection").forEach(workflow::addWire);
    return workflow;
  }

  private void addTools(List<Xml> nodes, boolean disabled, String folder) {
    for (Xml node : nodes) {
      String plugin = node.first("GuiSettings").attribute("Plugin");
      String kind = plugin.isEmpty() ? "Macro" : plugin.substring(plugin.lastIndexOf('.') + 1);
      Tool tool = new Tool(node.attribute("ToolID"), kind, node, disabled, folder);
      own.add(tool);
      if (tools.put(tool.id(), tool) != null) {
        throw new TenonException(
            ErrorCode.INVALID_WORKFLOW,
            name + " has two tools with the ToolID " + tool.id() + "; save it from Designer again");
      }
      addTools(
          node.all("ChildNodes/Node"),
          disabled || tool.settings().first("Disabled").isTrue(),
          folder);
    }
  }

  private void addWire(Xml connection) {
    Xml from = connection.first("Origin");
    Xml to = connection.first("Destination");
    Tool origin = tools.get(from.attribute("ToolID"));
    Tool target = tools.get(to.attribute("ToolID"));
    // The wires of an app's questions and actions carry no rows.
    boolean carriesRows = !to.attribute("Connection").matches("Action|Question.*|Condition");
    if (target != null && to.attribute("Connection").equals("Action")) {
      actedOn.add(target);
    }
    if (origin != null && target != null && carriesRows) {
      into.computeIfAbsent(target.id(), id -> new ArrayList<>())
          .add(
              new Wire(
                  origin,
                  from.attribute("Connection"),
                  to.attribute("Connection"),
                  connection.attribute("name")));
    }
  }

  List<Tool> tools() {
    return List.copyOf(tools.values());
  }

  List<Tool> actedOn() {
    return actedOn;
  }

  /** Whether it is a macro that runs once for each row of a batch, or until a condition holds. */
  boolean repeats() {
    return repeats;
  }

  /** Adds the macro's tools, with the call's id before theirs, between the call's wires. */
  void inline(Tool call, Workflow macro) {
    UnaryOperator<Tool> copy =
        tool ->
            new Tool(
                call.id + "_" + tool.id,
                tool.kind,
                tool.node,
                tool.disabled || call.disabled,
                tool.folder);
    UnaryOperator<List<Wire>> copies =
        wires ->
            wires.stream()
                .map(wire -> new Wire(copy.apply(wire.origin), wire.output, wire.input, wire.name))
                .toList();
    for (Tool tool : macro.tools.values()) {
      Tool added = copy.apply(tool);
      tools.put(added.id, added);
      into.put(added.id, copies.apply(macro.into(tool)));
      returned.put(added.id, copies.apply(macro.returnedBy(tool)));
    }
    List<Wire> results = new ArrayList<>();
    for (Tool tool : macro.own) {
      String anchor = tool.settings().first("Name").text();
      // A field map renames and drops fields on their way in, so those rows are left to supply.
      if (tool.kind.equals("MacroInput") && !tool.settings().first("ShowFieldMap").isTrue()) {
        into.put(
            copy.apply(tool).id,
            into(call, anchor).stream().map(wire -> wire.into("Input")).toList());
      } else if (tool.kind.equals("MacroOutput")) {
        copies.apply(macro.into(tool)).forEach(wire -> results.add(wire.into(anchor)));
      }
    }
    returned.put(call.id, results);
  }

  /** The wires that give an inlined macro's outputs, each with that output's name as its input. */
  List<Wire> returnedBy(Tool call) {
    return returned.getOrDefault(call.id, List.of());
  }

  /** The wires into one of the tool's anchors, in the order of the file. */
  List<Wire> into(Tool tool, String anchor) {
    return into(tool).stream().filter(wire -> wire.input().equals(anchor)).toList();
  }

  private List<Wire> into(Tool tool) {
    return into.getOrDefault(tool.id(), List.of());
  }

  /** Every tool, each after those that feed it. */
  List<Tool> upstreamFirst() {
    Map<String, List<String>> sources = new HashMap<>();
    for (Tool tool : tools.values()) {
      sources.put(
          tool.id(),
          Stream.concat(into(tool).stream(), returnedBy(tool).stream())
              .map(wire -> wire.origin().id())
              .toList());
    }
    return Ordering.upstreamFirst(tools, sources, name);
  }
}
