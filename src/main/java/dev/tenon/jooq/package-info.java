/** jOOQ's tables and selects as inputs, and ports as jOOQ queries. */
@NullMarked
package dev.tenon.jooq;

import org.jspecify.annotations.NullMarked;
