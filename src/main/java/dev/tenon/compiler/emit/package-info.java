/** Writes a plan as SQL text. No other package writes queries. */
@NullMarked
package dev.tenon.compiler.emit;

import org.jspecify.annotations.NullMarked;
