package dev.tenon.compiler.jinja;

import dev.tenon.Draft;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.jinja.Branch.Header;
import dev.tenon.compiler.jinja.Branch.OpenLoop;
import dev.tenon.compiler.jinja.Branch.OpenTest;
import dev.tenon.compiler.jinja.JinjaNode.Choice;
import dev.tenon.compiler.jinja.JinjaNode.Loop;
import dev.tenon.compiler.jinja.JinjaNode.Output;
import dev.tenon.compiler.jinja.JinjaNode.Statement;
import dev.tenon.compiler.jinja.JinjaNode.Text;
import dev.tenon.compiler.lower.Refusals;
import dev.tenon.compiler.lower.Refused;
import dev.tenon.compiler.source.Comment;
import dev.tenon.compiler.syntax.JinjaTag;
import dev.tenon.compiler.syntax.Lexeme;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates one model for one target, branch by branch. */
public final class ModelTranslator {
  private static final int MOST_BRANCHES = 4096;
  private static final long MOST_TEXT = 4L * Limits.TEXT;
  private static final Pattern PLAIN = Pattern.compile("[\\w.]*+|'[^'\\\\]*+'");
  private static final Pattern QUERY =
      Pattern.compile("(?is)(?:\\s++|--[^\\n]*+|/\\*.*?\\*/|\\{#.*?#})*+(with|select)\\b");

  /** The rest of the compiler, for SQL whose only Jinja is holes for values and names. */
  public interface Compiler {
    /** The wanted port of one branch. A refusal is among its causes, and is not thrown. */
    Draft branch(SourceText sql);

    /** A whole query, or with {@code itemOnly} the first item of a select. */
    Draft snippet(SourceText sql, boolean itemOnly);
  }

  private final SourceText model;
  private final DialectModel source;
  private final DialectModel target;
  private final Compiler compiler;
  private final Set<Map.Entry<Choice, Boolean>> outcomes = new HashSet<>();
  private Refusals refusals = new Refusals();
  private final boolean hasLoops;
  private int branches;
  private long read;

  public ModelTranslator(
      SourceText model, DialectModel source, DialectModel target, Compiler compiler) {
    this.model = model;
    this.source = source;
    this.target = target;
    this.compiler = compiler;
    this.hasLoops = JinjaTag.all(model).stream().anyMatch(tag -> tag.word().equals("for"));
  }

  /** The model for the target. {@code keepsMacros} says that the project's macros exist there. */
  public Draft translate(boolean keepsMacros) {
    try {
      JinjaParser parser = new JinjaParser(model, source, target);
      List<JinjaNode> nodes =
          new Macros(model, this::snippet, keepsMacros ? null : refusals).translate(parser.nodes());
      List<Comment> marks = refusals.marks();
      Statements statements = new Statements(model);
      String sql =
          TemplateWriter.write(fold(new Branch(model, statements.takeFrom(withPreamble(nodes)))));
      requireEveryOutcome();
      String text =
          Stream.of(
                  marks.stream().map(Comment::text).collect(Collectors.joining("\n")),
                  parser.opening,
                  String.join("\n", statements.moved),
                  sql,
                  parser.closing)
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining("\n\n"));
      return new Draft(text, refusals.causes());
    } catch (TenonException refusal) {
      refusals.add(refusal);
      return refusals.above(model.text());
    }
  }

  /** A macro before WITH can write no part of the query, so it and its blocks stay as they are. */
  private List<JinjaNode> withPreamble(List<JinjaNode> nodes) {
    List<JinjaNode> marked = new ArrayList<>();
    for (JinjaNode node : nodes) {
      if (hasSql(node)) {
        Matcher query = QUERY.matcher(node instanceof Text text ? text.sql() : "");
        if (!query.lookingAt() || !query.group(1).equalsIgnoreCase("with")) {
          return nodes;
        }
        marked.addAll(nodes.subList(marked.size(), nodes.size()));
        return marked;
      }
      if (node instanceof Output tag && !isInComment(marked)) {
        marked.add(new Statement("{{ " + tag.code() + " }}", tag.start(), tag.end()));
      } else if (node instanceof Choice choice) {
        marked.add(
            new Statement(
                model.text().substring(choice.start(), choice.end()),
                choice.start(),
                choice.end()));
      } else {
        marked.add(node);
      }
    }
    return nodes;
  }

  private static boolean isInComment(List<JinjaNode> before) {
    return !before.isEmpty()
        && before.get(before.size() - 1) instanceof Text text
        && text.sql().substring(text.sql().lastIndexOf('\n') + 1).contains("--");
  }

  private static boolean hasSql(JinjaNode node) {
    return node instanceof Text text
        ? !text.sql().replaceAll("(?s)--[^\\n]*+|/\\*.*?\\*/|\\{#.*?#}", "").isBlank()
        : node instanceof Choice choice
            ? Stream.concat(choice.then().stream(), choice.otherwise().stream())
                .anyMatch(ModelTranslator::hasSql)
            : node instanceof Loop;
  }

  private List<Piece> fold(Branch branch) {
    OpenTest test = branch.openTest;
    if (test != null) {
      return IfFolding.fold(
          test,
          fold(branch.assuming(test.code(), true)),
          fold(branch.assuming(test.code(), false)));
    }
    OpenLoop open = branch.openLoop;
    return open == null ? translated(branch) : loop(branch, open);
  }

  private List<Piece> loop(Branch branch, OpenLoop open) {
    Header header = open.header();
    int refused = refusals.count();
    List<Piece> one = fold(branch.looping(header, 1));
    ForFolding folded = ForFolding.fold(header, fold(branch.looping(header, 2)), branch::suffix);
    // One pass may be a case of its own, as a COALESCE of one value is.
    boolean fitsOne = folded != null && Piece.areAlike(folded.onePass(), one);
    if (folded == null
        || !(fitsOne || Piece.areAlike(folded.threePasses(), fold(branch.looping(header, 3))))) {
      if (refusals.count() > refused) {
        throw new Refused(refusals);
      }
      throw unfolded(
          "one more pass changes the SQL around it", open.loop().start(), open.loop().end());
    }
    List<Piece> template = folded.template();
    if (!fitsOne) {
      template =
          IfFolding.fold(
              countIs(open, "!= 1"), template, ForFolding.single(header, one, branch.suffix(1)));
    }
    List<Piece> none =
        header.items().matches("(?s)\\[\\s*+['\"\\d][^|]*]") ? null : withoutPasses(branch, open);
    return none == null || Piece.areAlike(none, folded.withoutPasses())
        ? template
        : IfFolding.fold(countIs(open, "> 0"), template, none);
  }

  private OpenTest countIs(OpenLoop open, String comparison) {
    String items = open.header().items();
    Loop loop = open.loop();
    if (JinjaCode.split(items, "if").size() > 1) {
      throw unfolded(
          "the SQL around it changes with the number of passes", loop.start(), loop.end());
    }
    return new OpenTest(
        (items.matches("\\w+") ? items : "(" + items + ")") + " | list | length " + comparison,
        1,
        loop.end() - loop.start());
  }

  /**
   * Null if the source is no query without a pass, as when the loop writes all of a select list.
   */
  private @Nullable List<Piece> withoutPasses(Branch branch, OpenLoop open) {
    if (!open.loop().otherwise().isEmpty()) {
      return fold(branch.looping(open.header(), 0));
    }
    Refusals real = refusals;
    refusals = new Refusals();
    try {
      List<Piece> none = fold(branch.looping(open.header(), 0));
      return refusals.count() == 0 ? none : null;
    } catch (TenonException noQuery) {
      if (noQuery.code() == ErrorCode.LIMIT_EXCEEDED) {
        throw noQuery;
      }
      return null;
    } finally {
      refusals = real;
    }
  }

  /** Two passes have a first and a last, and would miss SQL that only those between write. */
  private void requireEveryOutcome() {
    for (Map.Entry<Choice, Boolean> met : outcomes) {
      Choice choice = met.getKey();
      if (!outcomes.contains(Map.entry(choice, !met.getValue()))) {
        throw unfolded(
            "this test picks out the passes between its first and its last",
            choice.start(),
            choice.end());
      }
    }
  }

  private TenonException unfolded(String why, int start, int end) {
    return new TenonException(
        ErrorCode.UNREADABLE_TEXT,
        "cannot translate this Jinja loop to %s: %s; let each pass write whole items, terms, joins or queries"
            .formatted(target, why),
        model.span(start, end));
  }

  private List<Piece> translated(Branch branch) {
    read += branch.sql.length();
    if (++branches > MOST_BRANCHES || read > MOST_TEXT) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "this model's blocks combine in more than 4,096 ways or 64 MB of SQL; split it into several models",
          model.span(0, 0));
    }
    outcomes.addAll(branch.outcomes);
    Draft draft = compiler.branch(branch.sql.text());
    for (Draft.Cause cause : draft.causes()) {
      refusals.add(cause.subject(), plain(branch.sql.traced(cause.problem())));
    }
    try {
      return Piece.cut(draft.sql(), target, hasLoops);
    } catch (TenonException notTheTargetsSql) {
      throw draft.causes().isEmpty() ? notTheTargetsSql : new Refused(refusals);
    }
  }

  private static Diagnostic plain(Diagnostic problem) {
    return problem.withMessage(Branch.withoutSuffixes(problem.message()));
  }

  /** An expression is read as the item of a select over unknown tables, one for each qualifier. */
  private @Nullable String snippet(String sql, Span at) {
    if (PLAIN.matcher(sql).matches()) {
      return sql;
    }
    try {
      List<Lexeme> tokens = Lexeme.cut(sql, source, true);
      Set<String> tables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      tables.addAll(List.of("one_input", "another_input"));
      for (int i = 0; i + 1 < tokens.size(); i++) {
        if (tokens.get(i + 1).is(".") && (i == 0 || !tokens.get(i - 1).is("."))) {
          tables.add(tokens.get(i).text());
        }
      }
      boolean isQuery = QUERY.matcher(sql).lookingAt();
      String query = isQuery ? sql : "SELECT (" + sql + "\n) FROM " + String.join(", ", tables);
      Draft draft = compiler.snippet(new SourceText(model.name(), query), !isQuery);
      if (draft.causes().stream()
              .anyMatch(cause -> cause.problem().code() == ErrorCode.UNREADABLE_TEXT)
          || (JinjaCode.split(sql, ",").size() > 1 && !isQuery)) {
        return null;
      }
      for (Draft.Cause cause : draft.causes()) {
        Diagnostic problem = cause.problem();
        refusals.add(
            cause.subject(),
            new Diagnostic(problem.code(), problem.message(), at, null, problem.remedies()));
      }
      return draft.causes().isEmpty() ? draft.sql() : sql;
    } catch (TenonException noExpression) {
      return null;
    }
  }
}
