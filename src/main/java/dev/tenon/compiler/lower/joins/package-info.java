/** Rewrites of joins that a target lacks, refuses or runs slowly. */
@NullMarked
package dev.tenon.compiler.lower.joins;

import org.jspecify.annotations.NullMarked;
