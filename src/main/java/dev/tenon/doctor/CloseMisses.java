package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.firstColumns;
import static dev.tenon.compiler.ports.Counting.keyItems;

import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lookup.Closeness;
import dev.tenon.compiler.lookup.Rule;
import dev.tenon.compiler.lookup.Similar;
import dev.tenon.compiler.lookup.Within;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.ports.Counting;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.compiler.specbind.KeyPath;
import dev.tenon.compiler.specbind.MatchRows;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.Finding.Kind;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match;
import dev.tenon.spec.Tolerance;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for rows with no partner, the nearest row of the other side. It tries a sample of them.
 */
final class CloseMisses {
  private static final Tolerance AMOUNTS = Tolerance.parse("1%");
  private static final Tolerance DATES = Tolerance.parse("3 days");
  private static final BigDecimal NAMES = new BigDecimal("0.8");
  private static final long MOST_KEYS = 1000;

  /** With no equality to go by, each key meets every row of the other side. */
  private static final long MOST_PAIRS = 10_000_000;

  private final Questions questions;
  private final int step;
  private final SideCounts side;
  private final List<Finding> findings = new ArrayList<>();

  private CloseMisses(Questions questions, int step, SideCounts side) {
    this.questions = questions;
    this.step = step;
    this.side = side;
  }

  /**
   * The equalities that would give rows a partner if they had {@code within} or {@code similar}.
   */
  static List<Finding> suggestions(
      Questions questions, int step, SideCounts side, List<Expr> terms) {
    CloseMisses misses = new CloseMisses(questions, step, side);
    if (side.withoutPartner() > 0 && side.otherSide() instanceof From.Source) {
      terms.forEach(term -> misses.suggest(term, terms));
    }
    return misses.findings;
  }

  /** Those, and the rows that just fail a pass of a lookup or lose to another row. */
  static List<Finding> of(Questions questions, SideCounts side, Rule pass) {
    CloseMisses misses = new CloseMisses(questions, 1, side);
    List<Expr> terms = Exprs.conjuncts(pass.condition());
    if (pass.once()) {
      misses.add(
          Kind.TAKEN,
          terms,
          pass.measures().isEmpty() ? Exprs.integer(0) : pass.measures().get(0).distance(),
          "matched only rows that other rows took first",
          "Check whether they are duplicates",
          null);
    }
    for (Closeness measure : pass.measures()) {
      List<Expr> others = new ArrayList<>(pass.without(measure));
      others.add(Exprs.not(measure.condition()));
      misses.add(
          Kind.CLOSEST_MISS,
          others,
          measure.distance(),
          "failed only " + text(questions, measure),
          "Loosen it if those closest misses are true partners",
          null);
    }
    pass.exact().forEach(term -> misses.suggest(term, terms));
    return misses.findings;
  }

  static String text(Questions questions, Closeness measure) {
    Function<Expr, String> name = value -> questions.text(SplitCondition.columns(value).get(0));
    return "%s = %s (%s)"
        .formatted(name.apply(measure.left()), name.apply(measure.right()), measure.setting());
  }

  private void suggest(Expr term, List<Expr> terms) {
    if (!(term instanceof Expr.Operation key)
        || key.op() != Operator.EQ
        || !Repair.isKeyEquality(key, side.join())) {
      return;
    }
    List<Expr> looser = new ArrayList<>(terms);
    looser.remove(term);
    try {
      Closeness measure =
          loosened(
              JoinTerms.of(side.join().withOn(key)).keys().get(0),
              looser.stream().anyMatch(other -> Repair.isKeyEquality(other, side.join())));
      if (measure == null) {
        return;
      }
      looser.add(measure.condition());
      String condition = questions.text(Exprs.and(looser));
      looser.add(measure instanceof Similar ? isTypo(measure) : Exprs.not(term));
      int before = findings.size();
      add(
          measure instanceof Similar ? Kind.SIMILAR : Kind.WITHIN,
          looser,
          measure.distance(),
          "would match on " + text(questions, measure),
          "Put " + measure.setting() + " on the match row",
          condition);
      findings
          .subList(before, findings.size())
          .replaceAll(found -> found.with(asMatchRow(key, measure)));
    } catch (TenonException e) {
      // The two types, or this engine, could not take the fix either.
      if (!Set.of(ErrorCode.UNSUPPORTED, ErrorCode.TYPE_MISMATCH, ErrorCode.LIMIT_EXCEEDED)
          .contains(e.code())) {
        throw e;
      }
    }
  }

  /** Null unless both sides are columns or paths, as a match row's are. */
  private Finding.@Nullable LooserRow asMatchRow(Expr.Operation key, Closeness measure) {
    Expr.Operation oriented = JoinTerms.of(side.join().withOn(key)).keys().get(0);
    KeyPath.Found left = KeyPath.in(MatchRows.key(oriented.arg(0)).value());
    KeyPath.Found right = KeyPath.in(MatchRows.key(oriented.arg(1)).value());
    if (left == null || right == null) {
      return null;
    }
    boolean isText = measure instanceof Similar;
    Tolerance within = oriented.arg(0).type().isTemporal() ? DATES : AMOUNTS;
    return new Finding.LooserRow(
        left.path().written(),
        right.path().written(),
        isText ? null : within.toString(),
        isText ? NAMES.toString() : null);
  }

  /**
   * An id is never a little off, and an amount or a date is near some other unless a key narrows
   * it.
   */
  private static @Nullable Closeness loosened(Expr.Operation key, boolean hasOtherKey) {
    Expr left = key.arg(0);
    Expr right = key.arg(1);
    if (left.type().isText() && right.type().isText()) {
      return Similar.of(left, right, NAMES);
    }
    if (hasOtherKey && left.type().isTemporal()) {
      return Within.of(left, right, DATES);
    }
    boolean hasFraction = key.args().stream().anyMatch(value -> value.type().scale() > 0);
    return hasOtherKey && hasFraction ? Within.of(left, right, AMOUNTS) : null;
  }

  /** Case and blanks have findings of their own, and codes that differ in a digit are two codes. */
  private static Expr isTypo(Closeness texts) {
    Set<Match.Ignore> both = EnumSet.allOf(Match.Ignore.class);
    List<Expr> plainer = new ArrayList<>();
    plainer.add(
        Exprs.predicate(
            Operator.EQ,
            MatchRows.ignoring(texts.left(), both),
            MatchRows.ignoring(texts.right(), both)));
    for (int digit = 0; digit <= 9; digit++) {
      plainer.add(TextFunction.CONTAINS.call(texts.left(), Exprs.text(Integer.toString(digit))));
    }
    return Exprs.not(Exprs.or(plainer));
  }

  private void add(
      Kind kind,
      List<Expr> terms,
      Expr distance,
      String what,
      String fix,
      @Nullable String condition) {
    Join join = side.join();
    List<Expr> read = SplitCondition.columns(Objects.requireNonNull(join.on()));
    List<Expr> own = read.stream().filter(column -> Walks.reads(column, side.side())).toList();
    List<Expr> nearly = read.stream().filter(column -> !own.contains(column)).toList();
    long most =
        terms.stream().anyMatch(term -> Repair.isKeyEquality(term, join))
            ? MOST_KEYS
            : Math.min(MOST_KEYS, 1 + MOST_PAIRS / (1 + questions.rowsOf(side.otherSide())));
    KeyCounts rejects = KeyCounts.of("rejects", side.rejects(), own);
    List<Expr> counted = firstColumns(rejects.source(), own.size() + 1);
    From.Source sample =
        derived(
            "sampled",
            Select.of(keyItems(counted), rejects.source())
                .withOrderBy(rejects.keyColumns().stream().map(SortKey::of).toList())
                .withLimit(new Select.Limit(most, 0, Span.NONE)));
    UnaryOperator<Expr> sampled =
        expr ->
            SplitCondition.replaceColumns(
                expr, List.of(side.side()), column -> sample.range().ref(own.indexOf(column)));
    List<Expr> key = firstColumns(sample, own.size());
    List<SortKey> nearestFirst =
        Stream.concat(Stream.of(sampled.apply(distance)), nearly.stream())
            .filter(value -> !(value instanceof Expr.Literal))
            .map(SortKey::of)
            .toList();
    Select nearest =
        Select.of(
                List.of(),
                Join.of(JoinType.INNER, sample, side.otherSide(), sampled.apply(Exprs.and(terms))))
            .withQualify(
                Counting.compare(
                    Breakdown.over(WindowFunction.ROW_NUMBER.call(), key, nearestFirst),
                    Operator.EQ,
                    1));
    Expr zero = Exprs.integer(0);
    Breakdown.Group found =
        new Breakdown(
                questions,
                new Breakdown.Keys(
                    nearest, key, nearly, sample.range().ref(own.size()), zero, zero))
            .all();
    if (found.rows() > 0) {
      String count =
          (side.withoutPartner() > most ? "at least " : "") + Words.count(found.rows(), "row");
      findings.add(
          new Finding(
              kind,
              step,
              side.input(),
              found.rows(),
              "%s of %s with no partner %s".formatted(count, side.label(), what),
              List.copyOf(found.examples()),
              fix,
              condition));
    }
  }
}
