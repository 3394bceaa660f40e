package dev.tenon.runtime.reference;

/** The evaluator cannot say what the rows are. The message is a phrase that says why. */
public final class NoAnswer extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean beyondEvaluator;

  private NoAnswer(String phrase, boolean beyondEvaluator) {
    super(phrase, null, false, false);
    this.beyondEvaluator = beyondEvaluator;
  }

  /** The query has something that the evaluator does not know, such as "the function md5". */
  static NoAnswer unknown(String what) {
    return new NoAnswer(what, true);
  }

  /** On this data the query has no one right answer, as when it divides by zero. */
  static NoAnswer undefined(String why) {
    return new NoAnswer(why, false);
  }

  /** Whether an engine could still give the answer. */
  public boolean isBeyondEvaluator() {
    return beyondEvaluator;
  }

  public String phrase() {
    return String.valueOf(getMessage());
  }
}
