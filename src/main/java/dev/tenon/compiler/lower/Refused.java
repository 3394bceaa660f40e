package dev.tenon.compiler.lower;

import dev.tenon.Draft;
import dev.tenon.diagnostic.TenonException;
import java.util.List;

/** A refusal that left no SQL to draft, and that still knows the subject of each cause. */
public final class Refused extends TenonException {
  private static final long serialVersionUID = 1L;
  final transient List<Draft.Cause> causes;

  public Refused(Refusals refusals) {
    super(refusals.causes().stream().map(Draft.Cause::problem).toList());
    this.causes = refusals.causes();
  }
}
