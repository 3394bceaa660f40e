/** Conversions between types, and constants of a type. */
@NullMarked
package dev.tenon.compiler.function.cast;

import org.jspecify.annotations.NullMarked;
