package dev.tenon.importer;

import dev.tenon.importer.JoinTools.Joined;
import dev.tenon.importer.UnionTool.Member;
import dev.tenon.importer.Workflow.Tool;
import dev.tenon.importer.Workflow.Wire;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Follows a workflow's wires downstream, and makes a spec of each join that it meets. */
final class AlteryxImport {
  /** An input with more inputs than this inside it gets a file, so that it is written only once. */
  private static final int MOST_PARTS = 16;

  /** What to report or write for some rows once a spec is known to read them. */
  private record IfRead(Set<String> makers, Runnable action) {}

  private final Workflow workflow;
  private final String stem;
  private final FileFinder data;
  private final Findings findings;
  private final Map<String, DataRows> outputs = new HashMap<>();
  private final Map<String, List<Field>> derivedFields = new HashMap<>();
  private final Map<String, IfRead> pending = new HashMap<>();

  /** For each data file, the paths in the workflow that lead to it. */
  private final Map<String, Set<String>> claimants = new HashMap<>();

  AlteryxImport(Workflow workflow, String stem, FileFinder data, Findings findings) {
    this.workflow = workflow;
    this.stem = stem;
    this.data = data;
    this.findings = findings;
  }

  void run() {
    for (Tool tool : workflow.tools()) {
      String path =
          tool.kind().equals("DbFileInput") ? new FileInput(tool.settings()).path() : null;
      if (path != null) {
        String written = tool.fromWorkflow(path);
        claimants
            .computeIfAbsent(data.locate(written).path(), unused -> new HashSet<>())
            .add(written.replace('\\', '/').toLowerCase(Locale.ROOT));
      }
    }
    workflow.upstreamFirst().forEach(this::visit);
  }

  private void visit(Tool tool) {
    Xml settings = tool.settings();
    switch (tool.kind()) {
      case "Join" -> join(tool);
      case "AppendFields" -> {
        List<DataRows> inputs = List.of(input(tool, "Targets"), input(tool, "Source"));
        joined(tool, inputs, JoinTools.appendFields(settings, inputs.get(0), inputs.get(1)));
      }
      case "LockInJoin" -> {
        List<DataRows> inputs = List.of(input(tool, "Left"), input(tool, "Right"));
        joined(tool, inputs, JoinTools.inDatabase(settings, inputs.get(0), inputs.get(1)));
      }
      case "JoinMultiple" -> joinMultiple(tool);
      case "Union", "LockInUnion" -> union(tool);
      case "AlteryxSelect", "LockInSelect" -> select(tool);
      case "DbFileInput" -> file(tool);
      case "TextInput" -> text(tool);
      case "MacroInput" ->
          workflow.into(tool, "Input").forEach(wire -> passOn(wire, tool, "Output"));
      case "Macro" -> workflow.returnedBy(tool).forEach(wire -> passOn(wire, tool, wire.input()));
      default -> derive(tool);
    }
  }

  private static String key(Tool tool, String anchor) {
    return tool.id() + "/" + anchor;
  }

  private static String title(Tool tool) {
    return switch (tool.kind()) {
      case "AlteryxSelect" -> "Select";
      case "DbFileInput" -> "Input Data";
      default -> tool.kind().replace("LockIn", "In-DB ").replaceAll("(?<=[a-z])(?=[A-Z])", " ");
    };
  }

  /** Makes the rows on a wire into or out of a macro one of that tool's outputs. */
  private void passOn(Wire wire, Tool tool, String anchor) {
    DataRows rows = rows(wire);
    List<Field> stored = rows.fields() == null ? tool.storedFields(anchor) : null;
    outputs.put(key(tool, anchor), stored == null ? rows : rows.declaring(stored));
  }

  private void derive(Tool tool) {
    List<Wire> wires = workflow.into(tool, "Input");
    List<Field> fields = OtherTools.fields(tool, wires.size() == 1 ? fields(wires.get(0)) : null);
    if (fields != null) {
      derivedFields.put(tool.id(), fields);
    }
  }

  private @Nullable List<Field> fields(Wire wire) {
    DataRows rows = outputs.get(key(wire.origin(), wire.output()));
    if (rows != null) {
      return rows.fields();
    }
    List<Field> stored = wire.origin().storedFields(wire.output());
    return stored != null ? stored : derivedFields.get(wire.origin().id());
  }

  private DataRows rows(Wire wire) {
    String key = key(wire.origin(), wire.output());
    DataRows rows = outputs.get(key);
    if (rows == null) {
      Tool tool = wire.origin();
      String anchor = wire.output().equals("Output") ? "" : wire.output() + " ";
      String what = "the %soutput of %s tool %s".formatted(anchor, title(tool), tool.id());
      rows = supplied(key, madeUpName(tool, anchor), what, fields(wire));
      outputs.put(key, rows);
    }
    return rows;
  }

  private static String madeUpName(Tool tool, String anchor) {
    return (title(tool) + " " + tool.id() + " " + anchor).toLowerCase(Locale.ROOT);
  }

  /** A named table, for rows that Tenon cannot work out. */
  private DataRows supplied(String key, String words, String what, @Nullable List<Field> fields) {
    String name = findings.tableName(words);
    pending.put(key, new IfRead(Set.of(), () -> findings.need(name, what)));
    return DataRows.of(key, Input.table(name), fields);
  }

  private DataRows input(Tool tool, String anchor) {
    List<Wire> wires = workflow.into(tool, anchor);
    if (!wires.isEmpty()) {
      return rows(wires.get(0));
    }
    String what =
        "the %s input of %s tool %s, which is not connected"
            .formatted(anchor, title(tool), tool.id());
    return supplied(key(tool, "into " + anchor), madeUpName(tool, anchor), what, null);
  }

  /** The wires into a tool that takes any number. One from a disabled tool carries nothing. */
  private List<Member> members(Tool tool) {
    List<Member> members = new ArrayList<>();
    for (Wire wire : workflow.into(tool, "Input")) {
      if (tool.disabled() || !wire.origin().disabled()) {
        String name = wire.name().isEmpty() ? "#" + (members.size() + 1) : wire.name();
        members.add(new Member(name, rows(wire)));
      }
    }
    // The schemas that Designer stores follow the names, but the file in a join by position.
    if (!JoinTools.isByPosition(tool.settings())) {
      members.sort(Comparator.comparing(Member::name, String.CASE_INSENSITIVE_ORDER));
    }
    return members;
  }

  private void gives(Tool tool, DataRows rows) {
    String key = key(tool, "Output");
    if (rows.parts() <= MOST_PARTS) {
      outputs.put(key, rows);
      return;
    }
    String name = findings.specName(stem, tool.id());
    JoinSpec.Builder spec = JoinSpec.builder().input(rows.input());
    pending.put(
        key, new IfRead(rows.makers(), () -> findings.spec(title(tool), tool.id(), name, spec)));
    outputs.put(
        key, new DataRows(Input.from(name, "out"), rows.fields(), Set.of(key), 1, rows.joined()));
  }

  /** Writes a spec, after doing what the rows that it reads were waiting for. */
  private String write(Tool tool, List<DataRows> inputs, JoinSpec.Builder spec) {
    Deque<String> makers = new ArrayDeque<>();
    inputs.forEach(rows -> makers.addAll(new TreeSet<>(rows.makers())));
    Deque<Runnable> upstreamFirst = new ArrayDeque<>();
    while (!makers.isEmpty()) {
      IfRead waiting = pending.remove(makers.removeLast());
      if (waiting != null) {
        upstreamFirst.push(waiting.action());
        makers.addAll(new TreeSet<>(waiting.makers()));
      }
    }
    upstreamFirst.forEach(Runnable::run);
    if (tool.disabled()) {
      findings.note(tool.id(), "it is in a disabled container, so Designer does not run it");
    }
    String name = findings.specName(stem, tool.id());
    findings.spec(title(tool), tool.id(), name, spec);
    return name;
  }

  /** Makes a port of the tool's spec one of its outputs. */
  private void port(Tool tool, String anchor, Input port, @Nullable List<Field> derived) {
    List<Field> stored = derived == null ? tool.storedFields(anchor) : null;
    outputs.put(
        key(tool, anchor),
        new DataRows(
            DataRows.declare(port, stored), derived == null ? stored : derived, Set.of(), 1, true));
  }

  private String written(Tool tool, List<DataRows> inputs, Joined joined) {
    if (!joined.unfinished().isEmpty()) {
      findings.note(tool.id(), joined.unfinished());
    }
    boolean ownOrder =
        inputs.stream()
            .map(rows -> rows.input().source())
            .allMatch(source -> source instanceof Source.Rows || source instanceof Source.File);
    if (JoinTools.isByPosition(tool.settings()) && !ownOrder) {
      findings.note(
          tool.id(),
          "it joins by position, so an input that is a table, or comes from a join on keys, needs an order_by");
    }
    return write(tool, inputs, joined.spec());
  }

  private void join(Tool tool) {
    DataRows left = input(tool, "Left");
    DataRows right = input(tool, "Right");
    Joined joined = JoinTools.join(tool.settings(), left, right);
    String name = written(tool, List.of(left, right), joined);
    port(tool, "Left", Input.from(name, "out0"), left.fields());
    port(tool, "Join", Input.from(name, "out1"), joined.fields());
    port(tool, "Right", Input.from(name, "out2"), right.fields());
  }

  private void joined(Tool tool, List<DataRows> inputs, Joined joined) {
    port(tool, "Output", Input.from(written(tool, inputs, joined), "out"), joined.fields());
  }

  private void joinMultiple(Tool tool) {
    List<Member> members = members(tool);
    if (members.isEmpty()) {
      findings.note(tool.id(), "left out, since nothing is connected to this Join Multiple");
      return;
    }
    List<DataRows> inputs = members.stream().map(Member::rows).toList();
    joined(tool, inputs, JoinTools.joinMultiple(tool.settings(), members));
  }

  private void union(Tool tool) {
    List<Member> members = members(tool);
    if (members.isEmpty()) {
      return;
    }
    DataRows union = new UnionTool(tool.settings()).of(members);
    if (union.joined()) {
      String name = write(tool, List.of(union), JoinSpec.builder().input(union.input()));
      port(tool, "Output", Input.from(name, "out"), union.fields());
      return;
    }
    List<Field> stored = union.fields() == null ? tool.storedFields("Output") : null;
    gives(tool, stored == null ? union : union.declaring(stored));
  }

  private void select(Tool tool) {
    DataRows input = input(tool, "Input");
    SelectBlock block = new SelectBlock(tool.settings());
    List<Field> stored = tool.storedFields("Output");
    if (input.fields() == null && stored != null) {
      gives(tool, input.declaring(block.origins(stored)).selecting(block.giving(stored), stored));
      return;
    }
    SelectBlock.Selected selected =
        block.apply(List.of(new SelectBlock.Side("", "", input.fields())), "");
    gives(tool, input.selecting(selected.outputs(), selected.fields()));
  }

  private void text(Tool tool) {
    if (!tool.settings().first("Fields/Field").exists()) {
      return;
    }
    String key = key(tool, "Output");
    TextInput text = new TextInput(tool.settings(), tool.storedFields("Output"));
    if (text.fitsInSpec()) {
      gives(tool, text.inline(key));
      return;
    }
    String path = stem + "_files/" + findings.tableName(madeUpName(tool, "")) + ".csv";
    pending.put(
        key,
        new IfRead(Set.of(), () -> findings.text(findings.folder().resolve(path), text.csv())));
    gives(tool, text.inFile(key, path));
  }

  private void file(Tool tool) {
    FileInput settings = new FileInput(tool.settings());
    String key = key(tool, "Output");
    String path = settings.path();
    FileOptions options = settings.options();
    List<Field> fields = tool.storedFields("Output");
    if (path == null || options == null) {
      String title = settings.title();
      String what =
          "the rows that Input Data tool %s reads from %s"
              .formatted(tool.id(), path == null ? "a database" : FilenameUtils.getName(path));
      gives(tool, supplied(key, title != null ? title : madeUpName(tool, ""), what, fields));
      return;
    }
    FileFinder.Located file = locate(tool, path);
    List<String> header = null;
    if (settings.isDelimited() && file.content() != null) {
      try {
        options = FileInput.forContent(options, file.content().get());
        header = FileInput.header(options, file.content().get());
      } catch (IOException | UncheckedIOException e) {
        findings.note(tool.id(), "cannot read the header of " + file.path());
      }
    }
    Source.File source = new Source.File(file.path(), options);
    pending.put(key, new IfRead(Set.of(), () -> reads(tool, source, file)));
    gives(tool, FileInput.rows(key, source, fields, header));
  }

  /** Two missing files of one name, as in jan/a.csv and feb/a.csv, cannot both be the one found. */
  private FileFinder.Located locate(Tool tool, String path) {
    String written = tool.fromWorkflow(path);
    FileFinder.Located file = data.locate(written);
    boolean contested = file.moved() && claimants.getOrDefault(file.path(), Set.of()).size() > 1;
    return contested ? new FileFinder.Located(written.replace('\\', '/'), null, null, false) : file;
  }

  private void reads(Tool tool, Source.File source, FileFinder.Located file) {
    if (file.moved()) {
      findings.note(
          tool.id(), "its file is not where the workflow says, so it reads " + file.path());
    }
    if (file.member() != null) {
      findings.unpack(file.member(), findings.folder().resolve(file.path()));
    } else if (file.content() == null && !file.isGlob()) {
      String what = "the file %s of Input Data tool %s, which was not found";
      findings.need(source.tableName(), what.formatted(file.path(), tool.id()));
    }
  }
}
