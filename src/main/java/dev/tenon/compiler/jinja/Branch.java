package dev.tenon.compiler.jinja;

import dev.tenon.compiler.jinja.JinjaNode.Choice;
import dev.tenon.compiler.jinja.JinjaNode.Loop;
import dev.tenon.compiler.jinja.JinjaNode.Output;
import dev.tenon.compiler.jinja.JinjaNode.Text;
import dev.tenon.compiler.source.SplicedText;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * One way through a model: what is assumed of its conditions and loops, and the SQL that follows.
 * Each pass of a loop has names of its own for the loop's variables, so that passes can be told
 * apart.
 */
final class Branch {
  private static final Pattern POSITION =
      Pattern.compile(
          "\\bloop\\.(?:first|last|index\\s*+(?:>|!=|==)\\s*+1|index0\\s*+(?:>|!=|==)\\s*+0)\\b");

  /** A loop as the template will state it. Loops that are equal in this make the same passes. */
  record Header(String variables, String items, List<String> setup) {}

  /** A test that is still open, with how many blocks it governs and the length of the longest. */
  record OpenTest(String code, int blocks, int longest) {}

  /** A loop whose number of passes is still open. */
  record OpenLoop(Header header, Loop loop) {}

  private record Pass(Map<String, String> names, Set<String> unknown, int number, int of) {}

  final SplicedText sql;
  @Nullable OpenTest openTest;
  @Nullable OpenLoop openLoop;

  /** The tests of a pass's place in its loop that have been met, each with an outcome. */
  final Set<Map.Entry<Choice, Boolean>> outcomes = new HashSet<>();

  private final SourceText model;
  private final List<JinjaNode> nodes;
  private final List<Condition> assumed;
  private final Map<Header, Integer> passes;
  private final Map<String, Optional<Boolean>> settled = new HashMap<>();

  Branch(SourceText model, List<JinjaNode> nodes) {
    this(model, nodes, List.of(), new LinkedHashMap<>());
  }

  private Branch(
      SourceText model,
      List<JinjaNode> nodes,
      List<Condition> assumed,
      Map<Header, Integer> passes) {
    this.model = model;
    this.nodes = nodes;
    this.assumed = assumed;
    this.passes = passes;
    this.sql = new SplicedText(model);
    write(nodes, new Pass(Map.of(), Set.of(), 0, 0));
  }

  Branch assuming(String test, boolean holds) {
    return new Branch(model, nodes, with(test, holds), passes);
  }

  Branch looping(Header loop, int count) {
    Map<Header, Integer> more = new LinkedHashMap<>(passes);
    more.put(loop, count);
    return new Branch(model, nodes, count == 0 ? assumed : with(loop.items(), true), more);
  }

  /** What ends the names of that pass of the loop that is open. */
  String suffix(int pass) {
    return suffix(passes.size(), pass);
  }

  private static String suffix(int loop, int pass) {
    return "__" + loop + "p" + pass + "_";
  }

  static String withoutSuffixes(String message) {
    return message.replaceAll("__\\d++p\\d_", "");
  }

  private List<Condition> with(String test, boolean holds) {
    List<Condition> more = new ArrayList<>(assumed);
    more.add(0, holds ? Condition.parse(test) : Condition.not(Condition.parse(test)));
    return more;
  }

  /** The value that the assumptions give the test, or null. */
  @Nullable Boolean value(String test) {
    return settled
        .computeIfAbsent(
            test,
            code -> {
              boolean holds = Condition.canHold(with(code, true));
              return holds && Condition.canHold(with(code, false))
                  ? Optional.empty()
                  : Optional.of(holds);
            })
        .orElse(null);
  }

  private void write(List<JinjaNode> part, Pass pass) {
    for (JinjaNode node : part) {
      if (sql.length() > Limits.TEXT) {
        return;
      } else if (node instanceof Text text) {
        sql.copy(text.sql(), text.start());
      } else if (node instanceof Output output) {
        sql.replace(
            "{{ " + JinjaCode.renamed(output.code(), pass.names()) + " }}",
            output.start(),
            output.end());
      } else if (node instanceof Choice choice) {
        choose(choice, pass);
      } else if (node instanceof Loop loop) {
        repeat(loop, pass);
      }
    }
  }

  private void choose(Choice choice, Pass pass) {
    Boolean holds = null;
    if (Collections.disjoint(JinjaCode.variables(choice.test()), pass.unknown())) {
      String placed =
          POSITION
              .matcher(choice.test())
              .replaceAll(test -> Boolean.toString(isAt(test.group(), pass)));
      String test = JinjaCode.renamed(placed, pass.names());
      holds = value(test);
      if (holds == null) {
        noteOpen(test, choice.end() - choice.start());
      } else if (!placed.equals(choice.test())) {
        outcomes.add(Map.entry(choice, holds));
      }
    }
    if (!Boolean.FALSE.equals(holds)) {
      write(choice.then(), pass);
    }
    if (!Boolean.TRUE.equals(holds)) {
      write(choice.otherwise(), pass);
    }
  }

  private static boolean isAt(String position, Pass pass) {
    return position.endsWith("last")
        ? pass.number() == pass.of()
        : (pass.number() == 1) == (position.endsWith("first") || position.contains("=="));
  }

  private void noteOpen(String test, int length) {
    if (openTest == null) {
      openTest = new OpenTest(test, 1, length);
    } else if (isSameQuestion(openTest.code(), test)) {
      openTest =
          new OpenTest(
              openTest.code(), openTest.blocks() + 1, Math.max(openTest.longest(), length));
    }
  }

  private static boolean isSameQuestion(String one, String other) {
    return Strings.CS.removeStart(one, "not ").equals(Strings.CS.removeStart(other, "not "));
  }

  private void repeat(Loop loop, Pass outer) {
    Set<String> own = JinjaCode.variables(loop.variables());
    own.addAll(Statements.assigned(String.join("", loop.setup())));
    own.add("loop");
    Map<String, String> visible = new HashMap<>(outer.names());
    visible.keySet().removeAll(own);
    Header header =
        new Header(
            loop.variables(),
            JinjaCode.renamed(
                loop.items(),
                JinjaCode.split(loop.items(), "if").size() > 1 ? visible : outer.names()),
            loop.setup().stream()
                .map(statement -> JinjaCode.renamedInTags(statement, visible))
                .toList());
    Integer count = outer.unknown().isEmpty() ? passes.get(header) : null;
    if (count == null && Boolean.FALSE.equals(value(header.items()))) {
      count = 0;
    }
    if (count == null) {
      // The tests that are the same in every pass are settled first, outside the loop.
      openLoop = openLoop == null ? new OpenLoop(header, loop) : openLoop;
      own.addAll(outer.unknown());
      write(loop.body(), new Pass(outer.names(), own, 1, 1));
      return;
    }
    int place = new ArrayList<>(passes.keySet()).indexOf(header);
    for (int number = 1; number <= count; number++) {
      Map<String, String> names = new HashMap<>(visible);
      for (String name : own) {
        names.put(name, name + suffix(place, number));
      }
      write(loop.body(), new Pass(names, Set.of(), number, count));
    }
    write(count == 0 ? loop.otherwise() : List.of(), outer);
  }
}
