/** Functions of arrays, records and JSON. */
@NullMarked
package dev.tenon.compiler.function.nested;

import org.jspecify.annotations.NullMarked;
