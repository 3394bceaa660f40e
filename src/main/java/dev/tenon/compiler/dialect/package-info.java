/** What each warehouse can do and how it spells it, read from the files in {@code dialects/}. */
@NullMarked
package dev.tenon.compiler.dialect;

import org.jspecify.annotations.NullMarked;
