/** The function catalog, read from each dialect's spelling and written in each. */
@NullMarked
package dev.tenon.compiler.function;

import org.jspecify.annotations.NullMarked;
