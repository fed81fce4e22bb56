/** The same measures written for Behest and for each peer on the JVM, each in its usual way. */
@NullMarked
package dev.behest.benchmarks.drivers;

import org.jspecify.annotations.NullMarked;
