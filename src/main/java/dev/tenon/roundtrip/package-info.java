/** The verdict on a join: whether Simple mode can show it. */
@NullMarked
package dev.tenon.roundtrip;

import org.jspecify.annotations.NullMarked;
