/**
 * The relational plan. Its nodes are immutable and state their meaning apart from any dialect. A
 * column is found by the identity of its {@link dev.tenon.compiler.plan.Range}, not by offset, so a
 * plan needs no schema and a rewrite can move an expression as it is.
 */
@NullMarked
package dev.tenon.compiler.plan;

import org.jspecify.annotations.NullMarked;
