/** Works out what a call, an operator or a path means in the dialect that wrote it. */
@NullMarked
package dev.tenon.compiler.function.read;

import org.jspecify.annotations.NullMarked;
