package dev.tenon.compiler.dialect;

/**
 * What is known of a dialect.
 *
 * @param targetOnly whether Tenon only writes this dialect
 */
public record About(Proof proof, boolean targetOnly) {
  /** How a dialect's SQL has been checked. It is not inherited. */
  public enum Proof {
    TEXT_ONLY,
    STAND_IN,
    OWN_ENGINE
  }
}
