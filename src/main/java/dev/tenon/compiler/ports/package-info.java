/** Finds a plan's joins, and gives a plan for each port of one. */
@NullMarked
package dev.tenon.compiler.ports;

import org.jspecify.annotations.NullMarked;
