/** Functions that choose among their arguments. */
@NullMarked
package dev.tenon.compiler.function.conditional;

import org.jspecify.annotations.NullMarked;
