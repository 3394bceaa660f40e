/** The {@code tenon} command line, a client of the public API. */
@NullMarked
package dev.tenon.app.cli;

import org.jspecify.annotations.NullMarked;
