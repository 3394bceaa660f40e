/**
 * Translates a dbt model without running its Jinja. Each way through the model's blocks is plain
 * SQL with a few holes, and is translated as such. The results are then folded back into one
 * template.
 */
@NullMarked
package dev.tenon.compiler.jinja;

import org.jspecify.annotations.NullMarked;
