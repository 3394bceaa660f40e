/** Reads data files into DuckDB, works out their types, and writes rows to files. */
@NullMarked
package dev.tenon.runtime.files;

import org.jspecify.annotations.NullMarked;
