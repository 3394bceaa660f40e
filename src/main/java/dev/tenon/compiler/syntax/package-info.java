/**
 * Reads SQL text into records with positions. The grammar is {@code grammar/Sql.jj}. Nothing here
 * knows what a name refers to.
 */
@NullMarked
package dev.tenon.compiler.syntax;

import org.jspecify.annotations.NullMarked;
