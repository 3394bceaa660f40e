/** Rewrites of clauses, set operations and CTEs. */
@NullMarked
package dev.tenon.compiler.lower.queries;

import org.jspecify.annotations.NullMarked;
