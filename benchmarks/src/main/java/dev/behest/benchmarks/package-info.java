/** Starts each contestant in processes of its own, checks its answers, and prints the ratios. */
@NullMarked
package dev.behest.benchmarks;

import org.jspecify.annotations.NullMarked;
