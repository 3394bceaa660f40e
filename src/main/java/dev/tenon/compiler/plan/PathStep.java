package dev.tenon.compiler.plan;

import java.util.Objects;

/** One step into a record, an array or JSON. */
public sealed interface PathStep {
  /** The step as an argument of a call. */
  Expr.Literal literal();

  /** The name, or the digits of the index. */
  default String text() {
    return Objects.requireNonNull(literal().value());
  }

  static PathStep of(Expr.Literal step) {
    String value = Objects.requireNonNull(step.value());
    return step.type().isText() ? new Field(value) : new Index(Integer.parseInt(value));
  }

  record Field(String name) implements PathStep {
    @Override
    public Expr.Literal literal() {
      return Exprs.text(name);
    }
  }

  /** An element, counted from 0. */
  record Index(int place) implements PathStep {
    @Override
    public Expr.Literal literal() {
      return Exprs.integer(place);
    }
  }
}
