/** Picks the written or the typed value of each column of a data file. */
@NullMarked
package dev.tenon.compiler.files;

import org.jspecify.annotations.NullMarked;
