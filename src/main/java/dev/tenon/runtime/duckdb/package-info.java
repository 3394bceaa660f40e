/** Embedded DuckDB as an engine. */
@NullMarked
package dev.tenon.runtime.duckdb;

import org.jspecify.annotations.NullMarked;
