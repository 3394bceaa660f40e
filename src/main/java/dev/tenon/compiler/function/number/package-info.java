/** Functions of numbers. */
@NullMarked
package dev.tenon.compiler.function.number;

import org.jspecify.annotations.NullMarked;
