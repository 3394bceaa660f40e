/**
 * Text in, SQL out, and no I/O. {@link dev.tenon.compiler.CompiledJoin} ties the stages together.
 */
@NullMarked
package dev.tenon.compiler;

import org.jspecify.annotations.NullMarked;
