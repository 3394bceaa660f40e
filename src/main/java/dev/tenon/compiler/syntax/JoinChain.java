package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.syntax.FromSyntax.Connector;
import dev.tenon.compiler.syntax.FromSyntax.Step;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the joins of one FROM clause. */
final class JoinChain {
  private final ParserBase parser;
  private final FromSyntax first;
  private final List<Step> steps = new ArrayList<>();

  /** The words before JOIN, less NATURAL, in upper case. */
  private String words = "";

  private int wordsStart = -1;
  private boolean natural;
  private Connector connector = Connector.COMMA;
  private JoinType kind = JoinType.CROSS;
  private Span at = Span.NONE;

  JoinChain(ParserBase parser, FromSyntax first) {
    this.parser = parser;
    this.first = first;
  }

  void comma() {
    connector = Connector.COMMA;
    kind = JoinType.CROSS;
    at = parser.span(parser.last());
  }

  void view(boolean outer) {
    connector = Connector.LATERAL_VIEW;
    kind = outer ? JoinType.LEFT : JoinType.CROSS;
    at = parser.span(parser.last());
  }

  void word(Token token) throws ParseException {
    String word = TokenCursor.upper(token);
    if (wordsStart < 0) {
      wordsStart = token.start;
      refuseIfAlias(word, token);
    }
    if (word.equals("NATURAL") && !natural) {
      natural = true;
    } else if (words.length() > "POSITIONAL OUTER".length()) {
      throw new ParseException("expected JOIN", token);
    } else {
      words = words.isEmpty() ? word : words + " " + word;
    }
  }

  /** Such a word after a table is its alias to the engine, which then runs an inner join. */
  private void refuseIfAlias(String word, Token token) {
    boolean isAlias =
        switch (word) {
          case "SEMI", "ANTI" -> parser.dialect.joins().semiWords().isEmpty();
          case "ASOF" ->
              parser.dialect.joins().asof() == JoinRules.AsofJoin.WINDOWS
                  && parser.dialect.joins().semiWords().isEmpty();
          case "POSITIONAL" -> !parser.reads(SyntaxFeature.POSITIONAL_JOIN);
          case "FULL" -> parser.reads(SyntaxFeature.FULL_IS_A_NAME);
          default -> false;
        };
    if (isAlias && endsWithoutAlias()) {
      throw new TenonException(
              ErrorCode.INVALID_QUERY,
              ("%s has no %s JOIN, and takes %s for an alias of the table before it; give that table an"
                      + " alias, or name the dialect that this was written for")
                  .formatted(parser.dialect, word, token.image),
              parser.span(token))
          .fixedBy(Setting.SOURCE_DIALECT.any());
    }
  }

  private boolean endsWithoutAlias() {
    Step last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (last != null && hasCondition(last)) {
      return false;
    }
    FromSyntax item = last == null ? first : last.right();
    return (item instanceof FromSyntax.Table table && table.alias() == null)
        || (item instanceof FromSyntax.DbtRef ref && ref.alias() == null)
        || (item instanceof FromSyntax.Subquery subquery && subquery.alias() == null);
  }

  void join() {
    int start = wordsStart < 0 ? parser.last().start : wordsStart;
    at = parser.from(start);
    connector = Connector.JOIN;
    kind =
        switch (words) {
          case "", "INNER" -> JoinType.INNER;
          case "LEFT", "LEFT OUTER" -> JoinType.LEFT;
          case "RIGHT", "RIGHT OUTER" -> JoinType.RIGHT;
          case "FULL", "FULL OUTER" -> JoinType.FULL;
          case "CROSS" -> JoinType.CROSS;
          case "SEMI", "LEFT SEMI" -> JoinType.SEMI;
          case "ANTI", "LEFT ANTI" -> JoinType.ANTI;
          case "ASOF", "ASOF INNER", "INNER ASOF" -> JoinType.ASOF;
          case "ASOF LEFT", "ASOF LEFT OUTER", "LEFT ASOF", "LEFT OUTER ASOF" -> JoinType.ASOF_LEFT;
          default -> otherKind(start);
        };
  }

  /** CROSS APPLY and OUTER APPLY join what follows as a lateral item. */
  void apply() throws ParseException {
    if (!words.equals("CROSS") && !words.equals("OUTER")) {
      throw new ParseException("expected CROSS APPLY or OUTER APPLY", parser.last());
    }
    at = parser.from(wordsStart);
    connector = Connector.LATERAL_VIEW;
    kind = words.equals("CROSS") ? JoinType.CROSS : JoinType.LEFT;
  }

  void addApplied(FromSyntax right) {
    if (right instanceof FromSyntax.Subquery rows) {
      add(new FromSyntax.Subquery(rows.query(), true, rows.alias(), rows.at()));
    } else if (right instanceof FromSyntax.Function call) {
      add(
          new FromSyntax.Function(
              call.call(), call.name(), true, call.position(), call.alias(), call.named()));
    } else {
      add(right);
    }
  }

  private JoinType otherKind(int start) {
    if (words.startsWith("ASOF ") || words.equals("POSITIONAL")) {
      parser.gap(words + " JOIN", start);
      return JoinType.CROSS;
    }
    throw new TenonException(
        ErrorCode.SYNTAX,
        "no join type "
            + words
            + (words.equals("RIGHT SEMI") || words.equals("RIGHT ANTI")
                ? "; swap the inputs and write LEFT"
                : "; write INNER, LEFT, RIGHT, FULL, CROSS, SEMI, ANTI or ASOF"),
        at);
  }

  void add(FromSyntax right) {
    if (steps.size() + 2 > Limits.INPUTS) {
      throw SqlSyntax.tooManyInputs(at);
    }
    steps.add(new Step(connector, kind, natural, right, null, null, List.of(), null, at));
    parser.joins++;
    words = "";
    wordsStart = -1;
    natural = false;
  }

  private static boolean hasCondition(Step step) {
    return step.on() != null || !step.using().isEmpty();
  }

  /**
   * Finds the join that an ON or USING belongs to. In {@code a JOIN b JOIN c ON x ON y} it nests.
   */
  void startCondition() throws ParseException {
    int place = steps.size() - 1;
    while (place >= 0 && !awaitsCondition(place)) {
      place--;
    }
    if (place < 0 || steps.get(place).connector() == Connector.COMMA) {
      boolean isNatural = !steps.isEmpty() && steps.get(steps.size() - 1).natural();
      throw new ParseException(
          isNatural
              ? "a NATURAL join takes no condition; remove one of the two"
              : "no JOIN is left for this condition; write JOIN before the table, or AND here",
          parser.last());
    }
    nest(place, steps.size());
  }

  /** Makes the steps after that one, up to {@code end}, part of its right side. */
  private void nest(int place, int end) {
    List<Step> inner = steps.subList(place + 1, end);
    if (!inner.isEmpty()) {
      Step outer = steps.get(place);
      FromSyntax nested = new FromSyntax.Chain(outer.right(), List.copyOf(inner));
      inner.clear();
      steps.set(
          place,
          new Step(
              outer.connector(),
              outer.kind(),
              false,
              nested,
              outer.match(),
              null,
              List.of(),
              null,
              outer.at()));
    }
  }

  private boolean awaitsCondition(int place) {
    Step step = steps.get(place);
    if (hasCondition(step) || step.natural()) {
      return false;
    }
    return switch (step.connector()) {
      case LATERAL_VIEW -> false;
      case COMMA -> true;
      case JOIN ->
          step.kind() != JoinType.CROSS
              || (place == steps.size() - 1
                  && (parser.reads(SyntaxFeature.JOIN_WITHOUT_ON) || !parser.gaps.isEmpty()));
    };
  }

  void match(Term inequality) throws ParseException {
    Step last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (last == null || !last.kind().isAsof()) {
      throw new ParseException(
          "MATCH_CONDITION needs an as-of join; write ASOF JOIN", parser.last());
    }
    replaceLast(inequality, last.on(), last.using(), null);
  }

  void on(Term condition) {
    replaceLast(steps.get(steps.size() - 1).match(), condition, List.of(), null);
  }

  void using(List<Word> keys, @Nullable Word alias) {
    replaceLast(steps.get(steps.size() - 1).match(), null, keys, alias);
  }

  private void replaceLast(
      @Nullable Term match, @Nullable Term on, List<Word> using, @Nullable Word keysAlias) {
    Step last = steps.get(steps.size() - 1);
    steps.set(
        steps.size() - 1,
        new Step(
            last.connector(),
            last.kind(),
            false,
            last.right(),
            match,
            on,
            using,
            keysAlias,
            last.at()));
  }

  /** Joins each row to the right side's first rows by that value: a lateral subquery. */
  void nearest(long count, SortSyntax rank, int start) throws ParseException {
    Step last = steps.isEmpty() ? null : steps.remove(steps.size() - 1);
    if (last == null
        || hasCondition(last)
        || (last.kind() != JoinType.INNER && last.kind() != JoinType.LEFT)) {
      throw new ParseException(
          "NEAREST stands in place of the ON of an inner or left join", parser.last());
    }
    Span whole = parser.from(start);
    Term ranked = new Term.Predicate(Term.Test.IS_NOT_NULL, List.of(rank.key()), whole);
    QuerySyntax first =
        new QuerySyntax.Ordered(
            SelectSyntax.all(last.right(), ranked, whole),
            List.of(rank),
            new QuerySyntax.Limit(count, 0, whole),
            whole);
    Word name = last.right().ownName();
    FromSyntax right =
        new FromSyntax.Subquery(
            first, true, name == null ? null : new FromSyntax.Alias(name, List.of()), whole);
    Term always = new Term.Constant(Term.ConstantKind.TRUE, "", whole);
    steps.add(
        new Step(
            Connector.JOIN, last.kind(), false, right, null, always, List.of(), null, last.at()));
  }

  FromSyntax finish() {
    if (parser.reads(SyntaxFeature.BARE_JOIN_NESTS)) {
      int end = steps.size();
      for (int place = end - 1; place >= 0; place--) {
        if (steps.get(place).connector() == Connector.COMMA) {
          end = place;
        } else if (steps.get(place).kind() != JoinType.CROSS && awaitsCondition(place)) {
          nest(place, end);
          end = place + 1;
        }
      }
    }
    return steps.isEmpty() ? first : new FromSyntax.Chain(first, steps);
  }
}
