/** What Calcite's generated code needs in order to run a plan of Tenon's. */
@NullMarked
package dev.tenon.calcite;

import org.jspecify.annotations.NullMarked;
