package dev.tenon.app.cli;

/** How a command ended. */
enum ExitStatus {
  DONE(0),
  /** An input was refused, or a run failed. */
  FAILED(1),
  WRONG_USAGE(2),
  /** An {@code expect}, {@code verify} or {@code conform} check failed. */
  CHECK_FAILED(3);

  final int code;

  ExitStatus(int code) {
    this.code = code;
  }
}
