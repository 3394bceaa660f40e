/** Says whether Simple mode can show a plan, and converts between the modes. */
@NullMarked
package dev.tenon.compiler.modes;

import org.jspecify.annotations.NullMarked;
