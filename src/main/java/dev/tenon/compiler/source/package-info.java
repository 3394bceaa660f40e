/** YAML and JSON as text with places, for specs, dialect files and golden files. */
@NullMarked
package dev.tenon.compiler.source;

import org.jspecify.annotations.NullMarked;
