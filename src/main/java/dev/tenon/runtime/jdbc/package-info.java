/** Any database with a JDBC driver as an engine. */
@NullMarked
package dev.tenon.runtime.jdbc;

import org.jspecify.annotations.NullMarked;
