/** Reads tables and types from DDL and dbt files. */
@NullMarked
package dev.tenon.compiler.schema;

import org.jspecify.annotations.NullMarked;
