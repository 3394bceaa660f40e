/** Tolerances, picks among matching pairs, passes and changed cells, as ordinary plans. */
@NullMarked
package dev.tenon.compiler.lookup;

import org.jspecify.annotations.NullMarked;
