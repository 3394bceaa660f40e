/** The SQL dialects that Tenon reads and writes. */
@NullMarked
package dev.tenon.dialect;

import org.jspecify.annotations.NullMarked;
