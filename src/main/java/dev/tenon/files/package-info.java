/** Data files: their names and formats. */
@NullMarked
package dev.tenon.files;

import org.jspecify.annotations.NullMarked;
