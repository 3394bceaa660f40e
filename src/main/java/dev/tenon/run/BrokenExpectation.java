package dev.tenon.run;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;

/** The data breaks a spec's {@code expect}. Nothing has been written. */
public final class BrokenExpectation extends TenonException {
  private static final long serialVersionUID = 1L;

  private final long count;
  private final transient Rows first;

  public BrokenExpectation(String message, Span at, long count, Rows first) {
    super(ErrorCode.EXPECTATION_FAILED, message, at);
    this.count = count;
    this.first = first;
  }

  /** The number of rows on the {@code violations} port. */
  public long count() {
    return count;
  }

  /** The first of those rows. */
  public Rows first() {
    return first;
  }
}
