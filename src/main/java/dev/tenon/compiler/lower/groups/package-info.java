/** Rewrites of what a select works out over groups and windows of rows. */
@NullMarked
package dev.tenon.compiler.lower.groups;

import org.jspecify.annotations.NullMarked;
