/** Apache Spark as an engine. It is compiled only when Spark is installed. */
@NullMarked
package dev.tenon.runtime.spark;

import org.jspecify.annotations.NullMarked;
