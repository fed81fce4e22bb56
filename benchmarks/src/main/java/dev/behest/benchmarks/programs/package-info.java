/** The contestants. Each is a program that times its own rounds, so start-up is left out. */
@NullMarked
package dev.behest.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
