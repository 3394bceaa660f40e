/**
 * The reference evaluator. It works out a bound plan's rows by nested loops, and shares no code
 * with the stages that build ports or write SQL.
 */
@NullMarked
package dev.tenon.runtime.reference;

import org.jspecify.annotations.NullMarked;
