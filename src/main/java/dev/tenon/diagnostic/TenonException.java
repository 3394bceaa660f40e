package dev.tenon.diagnostic;

import java.util.List;
import java.util.stream.Collectors;

/** Input that Tenon refuses, or a run that failed. */
public class TenonException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private transient List<Diagnostic> diagnostics;

  public TenonException(List<Diagnostic> diagnostics) {
    if (diagnostics.isEmpty()) {
      throw new IllegalArgumentException("an error needs a diagnostic");
    }
    this.diagnostics = List.copyOf(diagnostics);
  }

  public TenonException(ErrorCode code, String message, Span at) {
    this(List.of(new Diagnostic(code, message, at)));
  }

  public TenonException(ErrorCode code, String message) {
    this(code, message, Span.NONE);
  }

  public TenonException(ErrorCode code, String message, Throwable cause) {
    this(code, message);
    initCause(cause);
  }

  /** Adds the settings that would get past each problem, and gives this error. */
  public TenonException fixedBy(Remedy... remedies) {
    diagnostics = diagnostics.stream().map(each -> each.fixedBy(remedies)).toList();
    return this;
  }

  /** Whether changing that setting would get past the first problem. */
  public boolean isFixedBy(Remedy.Setting setting) {
    return diagnostics.get(0).remedies().stream().anyMatch(remedy -> remedy.setting() == setting);
  }

  /** The problems, at least one. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The code of the first problem. */
  public ErrorCode code() {
    return diagnostics.get(0).code();
  }

  @Override
  public String getMessage() {
    return diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n"));
  }
}
