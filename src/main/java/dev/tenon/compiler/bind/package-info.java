/** Turns SQL syntax and a catalog into a plan, and so settles what the SQL means. */
@NullMarked
package dev.tenon.compiler.bind;

import org.jspecify.annotations.NullMarked;
