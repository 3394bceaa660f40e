/** Turns a spec into a plan, and finds every problem of an unfinished one. */
@NullMarked
package dev.tenon.compiler.specbind;

import org.jspecify.annotations.NullMarked;
