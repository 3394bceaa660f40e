/** Functions of dates and times. */
@NullMarked
package dev.tenon.compiler.function.time;

import org.jspecify.annotations.NullMarked;
