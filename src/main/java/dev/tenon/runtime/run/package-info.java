/** The steps of one run: its inputs, its ports and its output. */
@NullMarked
package dev.tenon.runtime.run;

import org.jspecify.annotations.NullMarked;
