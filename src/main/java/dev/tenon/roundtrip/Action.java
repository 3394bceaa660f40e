package dev.tenon.roundtrip;

import dev.tenon.compiler.source.YamlNode;

/** What a form can offer for a join that it cannot show. */
public enum Action {
  SWITCH_TO_ADVANCED,
  /** Clears the conditions and outputs. Offered for two inputs only. */
  RESET;

  /** The stable spelling, such as {@code switch-to-advanced}. */
  public String id() {
    return YamlNode.word(this);
  }
}
