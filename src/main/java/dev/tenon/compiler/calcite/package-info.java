/** Plans to and from Apache Calcite. Nothing here loads while a join is compiled. */
@NullMarked
package dev.tenon.compiler.calcite;

import org.jspecify.annotations.NullMarked;
