/** The function registry. Each function has one definition, which dialect files spell. */
@NullMarked
package dev.tenon.compiler.function;

import org.jspecify.annotations.NullMarked;
