package dev.tenon.compiler.lookup;

import static dev.tenon.compiler.lookup.Terms.abs;
import static dev.tenon.compiler.lookup.Terms.and;
import static dev.tenon.compiler.lookup.Terms.atMost;
import static dev.tenon.compiler.lookup.Terms.cross;
import static dev.tenon.compiler.lookup.Terms.equal;
import static dev.tenon.compiler.lookup.Terms.item;
import static dev.tenon.compiler.lookup.Terms.minus;
import static dev.tenon.compiler.lookup.Terms.plus;
import static dev.tenon.compiler.lookup.Terms.times;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Finds the similar pairs among two inputs' texts by a join on equal pieces.
 *
 * <p>Cut a right text into k + 1 pieces. If k edits make a left text of it, then some piece i, from
 * 0, is untouched, with at most i edits before it and k - i after. So the left text has that piece,
 * shifted by at most i from the start and k - i from the end. Only such pairs have their edits
 * counted. This is the Pass-Join of Li, Deng, Wang and Feng.
 */
final class SimilarTexts {
  /** Past this, shifts outnumber what they spare, and texts meet by their lengths alone. */
  private static final int MOST_EDITS = 15;

  private static final Expr ZERO = Exprs.integer(0);
  private static final Expr ONE = Exprs.integer(1);

  private final Similar similar;
  private final Ctes ctes;

  private SimilarTexts(Similar similar, Ctes ctes) {
    this.similar = similar;
    this.ctes = ctes;
  }

  /** A query of {@code left_text, right_text}, with each pair once. */
  static Query of(Similar similar, Source left, Source right, Ctes ctes) {
    return new SimilarTexts(similar, ctes).pairs(left, right);
  }

  private Query pairs(Source left, Source right) {
    Source lefts = texts("left_texts", similar.left(), left);
    Source rights = texts("right_texts", similar.right(), right);
    Source pieces = pieces(lengths(lefts, rights));
    Source probes =
        cut(
            "probes",
            lefts,
            pieces,
            "left_size",
            plus(column(pieces, "start_at"), column(pieces, "shift")));
    Source unshifted =
        distinct("unshifted", pieces, "right_size", "edits", "piece_no", "start_at", "width");
    Source index = cut("parts", rights, unshifted, "right_size", column(unshifted, "start_at"));
    List<Expr> on = new ArrayList<>();
    for (String key : List.of("right_size", "edits", "piece_no", "piece")) {
      on.add(equal(column(probes, key), column(index, key)));
    }
    Expr one = column(probes, "whole");
    Expr other = column(index, "whole");
    on.add(atMost(TextFunction.EDITS_BETWEEN.call(one, other), column(probes, "edits")));
    return Select.of(
            List.of(item(one, "left_text"), item(other, "right_text")),
            Join.of(JoinType.INNER, probes, index, Exprs.and(on)))
        .withDistinct(true);
  }

  private Source texts(String name, Expr text, Source input) {
    Source all =
        Source.derived(Name.plain("texts"), Select.of(List.of(item(text, "whole")), input));
    Expr whole = column(all, "whole");
    return cte(
        name,
        Select.of(
                List.of(item(whole, "whole"), item(TextFunction.LENGTH.call(whole), "text_size")),
                all)
            .withWhere(Exprs.predicate(Operator.IS_NOT_NULL, whole))
            .withDistinct(true));
  }

  /** The pairs of lengths that can be similar, with the edits that they allow. */
  private Source lengths(Source lefts, Source rights) {
    Source first = distinct("l", lefts, "text_size");
    Source second = distinct("r", rights, "text_size");
    Expr one = column(first, "text_size");
    Expr other = column(second, "text_size");
    Expr edits = similar.mostEdits(one, other);
    return Source.derived(
        Name.plain("sizes"),
        Select.of(
                List.of(item(one, "left_size"), item(other, "right_size"), item(edits, "edits")),
                cross(first, second))
            .withWhere(atMost(abs(minus(one, other)), edits)));
  }

  /**
   * For each pair of lengths, the pieces and their shifts; one empty piece where cutting is no use.
   */
  private Source pieces(Source lengths) {
    Source places =
        cte(
            "numbers",
            ((Relation.Derived) Terms.numbers(Name.plain("n"), 0, 2 * MOST_EDITS).relation())
                .query());
    Source steps =
        new Source(new Range(Name.plain("steps"), places.range().columns()), places.relation());
    Expr leftSize = column(lengths, "left_size");
    Expr size = column(lengths, "right_size");
    Expr edits = column(lengths, "edits");
    Expr piece = column(places, "n");
    Expr shift = minus(column(steps, "n"), piece);
    Expr cuts =
        and(Exprs.predicate(Operator.LT, edits, size), atMost(edits, Exprs.integer(MOST_EDITS)));
    Expr before = NumberFunction.INT_DIVIDE.call(times(piece, size), plus(edits, ONE));
    Expr end = NumberFunction.INT_DIVIDE.call(times(plus(piece, ONE), size), plus(edits, ONE));
    Expr possible =
        and(
            atMost(piece, edits),
            atMost(shift, piece),
            atMost(abs(minus(minus(leftSize, size), shift)), minus(edits, piece)),
            atMost(ZERO, plus(before, shift)),
            atMost(plus(end, shift), leftSize));
    Expr wanted =
        Exprs.when(
            cuts, Exprs.flag(possible), Exprs.flag(and(equal(piece, ZERO), equal(shift, ZERO))));
    return cte(
        "pieces",
        Select.of(
                List.of(
                    item(leftSize, "left_size"),
                    item(size, "right_size"),
                    item(edits, "edits"),
                    item(piece, "piece_no"),
                    item(shift, "shift"),
                    item(plus(before, ONE), "start_at"),
                    item(Exprs.when(cuts, minus(end, before), ZERO), "width")),
                cross(cross(lengths, places), steps))
            .withWhere(equal(wanted, ONE)));
  }

  private static Source cut(String alias, Source texts, Source pieces, String size, Expr start) {
    Expr whole = column(texts, "whole");
    List<SelectItem> items = new ArrayList<>(columns(pieces, "right_size", "edits", "piece_no"));
    items.add(item(whole, "whole"));
    items.add(item(TextFunction.SUBSTRING.call(whole, start, column(pieces, "width")), "piece"));
    return Source.derived(
        Name.plain(alias),
        Select.of(
            items,
            Join.of(
                JoinType.INNER,
                texts,
                pieces,
                equal(column(texts, "text_size"), column(pieces, size)))));
  }

  private Source cte(String stem, Query query) {
    Name name = ctes.define(stem, query);
    return new Source(new Range(name, query.columns()), new Relation.CteRef(name));
  }

  private static Source distinct(String alias, Source rows, String... names) {
    return Source.derived(
        Name.plain(alias), Select.of(columns(rows, names), rows).withDistinct(true));
  }

  private static List<SelectItem> columns(Source source, String... names) {
    return Stream.of(names).map(name -> item(column(source, name), name)).toList();
  }

  private static Expr column(Source source, String name) {
    return source
        .range()
        .ref(Objects.requireNonNull(source.range().columns().find(Name.plain(name))));
  }
}
