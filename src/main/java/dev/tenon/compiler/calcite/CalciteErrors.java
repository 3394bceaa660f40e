package dev.tenon.compiler.calcite;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;

/** The errors for what cannot be exchanged. */
final class CalciteErrors {
  private CalciteErrors() {}

  static TenonException cannotRead(String what) {
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "Tenon cannot take "
            + what
            + " from a Calcite plan; rewrite that part with scans, projections, filters, joins,"
            + " aggregates, sorts and set operations, or scan a table that holds its result");
  }

  static TenonException cannotRun(String what) {
    return new TenonException(
        ErrorCode.UNSUPPORTED, "Calcite cannot run " + what + "; use another engine");
  }

  static TenonException cannotWrite(String what, Span at) {
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "a Calcite plan cannot express " + what + "; compile this query to SQL instead",
        at);
  }
}
