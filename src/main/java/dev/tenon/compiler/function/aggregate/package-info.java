/** Aggregates and window functions, and their clauses. */
@NullMarked
package dev.tenon.compiler.function.aggregate;

import org.jspecify.annotations.NullMarked;
