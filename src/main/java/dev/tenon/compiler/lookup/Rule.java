package dev.tenon.compiler.lookup;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.spec.Take;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A condition, and which of the pairs that meet it are kept: one pass, or a join that has no
 * passes.
 *
 * @param exact the terms of the condition that have no distance
 * @param measures the others, in the order in which their distances count
 */
public record Rule(
    String name, List<Expr> exact, List<Closeness> measures, Take take, boolean once) {
  public Expr condition() {
    return Exprs.and(
        Stream.concat(exact.stream(), measures.stream().map(Closeness::condition)).toList());
  }

  /** Whether a row of the first input gets at most one partner. */
  public boolean takesOne() {
    return once || take != Take.ALL;
  }

  List<Expr> distances() {
    return measures.stream()
        .map(Closeness::distance)
        .filter(each -> !(each instanceof Expr.Literal))
        .toList();
  }

  /** The terms of the condition but those of one measure. */
  public List<Expr> without(Closeness measure) {
    return Stream.concat(
            exact.stream(),
            measures.stream().filter(each -> !each.equals(measure)).map(Closeness::condition))
        .toList();
  }

  Rule reading(UnaryOperator<Expr> change) {
    return new Rule(
        name,
        exact.stream().map(change).toList(),
        measures.stream().map(each -> each.reading(change)).toList(),
        take,
        once);
  }

  /** This rule for only the pairs at no distance. */
  Rule atNoDistance() {
    Stream<Expr> equalities = measures.stream().map(each -> Terms.equal(each.left(), each.right()));
    return new Rule(
        name, Stream.concat(exact.stream(), equalities).toList(), List.of(), take, once);
  }
}
