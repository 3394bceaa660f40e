package dev.tenon.compiler.jinja;

import dev.tenon.compiler.jinja.JinjaNode.Choice;
import dev.tenon.compiler.jinja.JinjaNode.Loop;
import dev.tenon.compiler.jinja.JinjaNode.Output;
import dev.tenon.compiler.jinja.JinjaNode.Statement;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves each statement to the start of its scope, the model or a loop, since a rewrite may move the
 * SQL that it stood in. A variable that is set again after SQL has read it gets a second name:
 *
 * <pre>
 * {% set c = 'a' %} SELECT {{ c }} {% set c = 'b' %}, {{ c }}
 * {% set c = 'a' %} {% set c_2 = 'b' %} SELECT {{ c }}, {{ c_2 }}
 * </pre>
 */
final class Statements {
  private static final Pattern ASSIGNED =
      Pattern.compile("\\{%[-+]?\\s*+set\\s++(\\w++(?:\\s*+,\\s*+\\w++)*+)(?!\\.)");
  private static final Pattern CHANGED =
      Pattern.compile(
          "\\bset\\s++(\\w++)\\.|\\b(\\w++)[\\w.]*\\.(?:append|extend|update|insert|pop|remove|add|sort)\\s*+\\(");

  /** The statements of the scope, in order, each inside the conditions that it stood in. */
  final List<String> moved = new ArrayList<>();

  private final SourceText model;
  private final boolean inLoop;
  private final Map<String, String> names;
  private Set<String> read = new HashSet<>();
  private int conditions;

  Statements(SourceText model) {
    this(model, false, Map.of());
  }

  private Statements(SourceText model, boolean inLoop, Map<String, String> names) {
    this.model = model;
    this.inLoop = inLoop;
    this.names = new HashMap<>(names);
  }

  /** The variables that some statements set. */
  static Set<String> assigned(String text) {
    return ASSIGNED
        .matcher(text)
        .results()
        .flatMap(found -> Stream.of(found.group(1).split("\\s*,\\s*", -1)))
        .collect(Collectors.toSet());
  }

  /** The nodes without their statements. */
  List<JinjaNode> takeFrom(List<JinjaNode> nodes) {
    List<JinjaNode> rest = new ArrayList<>();
    for (JinjaNode node : nodes) {
      if (node instanceof Statement statement) {
        move(statement);
      } else if (node instanceof Output output) {
        rest.add(new Output(reading(output.code()), output.start(), output.end()));
      } else if (node instanceof Choice choice) {
        rest.add(choice(choice));
      } else {
        rest.add(node instanceof Loop loop ? loop(loop) : node);
      }
    }
    return rest;
  }

  private String reading(String code) {
    String renamed = JinjaCode.renamed(code, names);
    read.addAll(JinjaCode.variables(renamed));
    return renamed;
  }

  private void move(Statement statement) {
    String text = JinjaCode.renamedInTags(statement.text(), names);
    for (MatchResult change : CHANGED.matcher(text).results().toList()) {
      String name = Objects.toString(change.group(1), change.group(2));
      if (read.contains(name) || (inLoop && !assigned(String.join("", moved)).contains(name))) {
        throw unmovable(name, statement);
      }
    }
    Matcher first = ASSIGNED.matcher(text);
    for (String name : assigned(text)) {
      if (read.contains(name)) {
        if (conditions > 0 || !first.lookingAt() || !first.group(1).equals(name)) {
          throw unmovable(name, statement);
        }
        String fresh = freshName(name);
        names.replaceAll((old, now) -> now.equals(name) ? fresh : now);
        names.put(name, fresh);
        text = text.substring(0, first.start(1)) + fresh + text.substring(first.end(1));
      }
    }
    moved.add(text);
  }

  private String freshName(String name) {
    int number = 2;
    while (model.text().contains(name + "_" + number)) {
      number++;
    }
    return name + "_" + number;
  }

  private TenonException unmovable(String name, Statement statement) {
    return new TenonException(
        ErrorCode.UNREADABLE_TEXT,
        "cannot translate SQL between changes of the Jinja variable "
            + name
            + "; work out its values before the query",
        model.span(statement.start(), statement.end()));
  }

  private Choice choice(Choice choice) {
    String test = reading(choice.test());
    Set<String> before = new HashSet<>(read);
    int start = moved.size();
    conditions++;
    List<JinjaNode> then = takeFrom(choice.then());
    int middle = moved.size();
    Set<String> readInThen = read;
    read = before;
    List<JinjaNode> otherwise = takeFrom(choice.otherwise());
    read.addAll(readInThen);
    conditions--;
    if (moved.size() > start) {
      if (moved.size() > middle) {
        moved.add(middle, "{% else %}");
      }
      moved.add(start, "{% if " + test + " %}");
      moved.add("{% endif %}");
    }
    return new Choice(test, then, otherwise, choice.start(), choice.end());
  }

  private Loop loop(Loop loop) {
    Statements inner = new Statements(model, true, names);
    Set<String> own = JinjaCode.variables(loop.variables());
    inner.names.keySet().removeAll(own);
    String items = reading(loop.items());
    List<JinjaNode> body = inner.takeFrom(loop.body());
    inner.moved.forEach(statement -> inner.read.addAll(JinjaCode.variables(statement)));
    inner.read.removeAll(own);
    inner.read.removeAll(assigned(String.join("", inner.moved)));
    read.addAll(inner.read);
    return new Loop(
        loop.variables(),
        items,
        inner.moved,
        body,
        takeFrom(loop.otherwise()),
        loop.start(),
        loop.end());
  }
}
