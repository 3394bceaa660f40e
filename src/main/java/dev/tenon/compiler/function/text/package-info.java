/** Functions of text. */
@NullMarked
package dev.tenon.compiler.function.text;

import org.jspecify.annotations.NullMarked;
