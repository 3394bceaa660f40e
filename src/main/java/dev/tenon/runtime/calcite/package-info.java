/** Running joins in memory on Calcite's own operators. */
@NullMarked
package dev.tenon.runtime.calcite;

import org.jspecify.annotations.NullMarked;
