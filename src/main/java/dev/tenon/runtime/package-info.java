/** The insides of running: files, JDBC, DuckDB and Spark. */
@NullMarked
package dev.tenon.runtime;

import org.jspecify.annotations.NullMarked;
