/** Rewrites a plan into one that has only what the target dialect has. */
@NullMarked
package dev.tenon.compiler.lower;

import org.jspecify.annotations.NullMarked;
