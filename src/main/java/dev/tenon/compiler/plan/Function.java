package dev.tenon.compiler.plan;

import dev.tenon.catalog.SqlType;
import dev.tenon.diagnostic.Span;
import java.util.List;

/** What a call calls: a function of the registry, or one that only its own dialect knows. */
public interface Function {
  /** How many rows a call reads. */
  enum Kind {
    SCALAR,
    AGGREGATE,
    /** Only with OVER. */
    WINDOW,
    /** Only in FROM. */
    TABLE
  }

  /** Whether equal arguments give an equal result. */
  enum Volatility {
    /** They do, within one run of the ports. */
    STABLE,
    /** Only if the call says in which order it reads its rows. */
    ORDER_DEPENDENT,
    VOLATILE
  }

  /** Whether the result depends on a collation. Lowering then corrects the text arguments. */
  enum TextUse {
    NONE,
    /** It tests text for equality, as LIKE, NULLIF and STRPOS do. */
    MATCHES,
    /** It orders text and gives one of the values, as MIN and GREATEST do. */
    ORDERS
  }

  /** Its name, for messages and dialect files. */
  String id();

  /** Whether it is a function of the registry. */
  default boolean isKnown() {
    return true;
  }

  Kind kind();

  Volatility volatility();

  TextUse textUse();

  /** What it takes at that place, from 0. */
  Parameter parameter(int place);

  /** Whether its arguments are a nested value and then each {@link PathStep} into it. */
  default boolean isPath() {
    return false;
  }

  /** A function that is not in the registry. Its nature is a guess from its name and clauses. */
  record Unknown(String id, Kind kind, Volatility volatility) implements Function {
    /** A call that stands for something which is no function, and which no dialect is given. */
    public static Expr.Call call(String id, Kind kind, SqlType type, List<Expr> args) {
      return new Expr.Call(
          new Unknown(id, kind, Volatility.STABLE),
          null,
          args,
          Expr.Modifiers.NONE,
          type,
          null,
          Span.NONE);
    }

    @Override
    public boolean isKnown() {
      return false;
    }

    @Override
    public TextUse textUse() {
      return TextUse.NONE;
    }

    @Override
    public Parameter parameter(int place) {
      return Parameter.ANY;
    }
  }
}
