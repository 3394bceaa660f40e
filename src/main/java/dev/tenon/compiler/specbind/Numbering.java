package dev.tenon.compiler.specbind;

/** Whether an input's rows are numbered, and in which order. */
enum Numbering {
  NONE,
  /** In the input's order if it has one, and else by all of its columns. */
  ANY_ORDER,
  /** In the input's order, which it must have. */
  OWN_ORDER
}
