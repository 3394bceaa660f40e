/** Makes values compare, group and sort on the target as they do in the source. */
@NullMarked
package dev.tenon.compiler.lower.values;

import org.jspecify.annotations.NullMarked;
