/** A parameter sweep: independent simulations, each with a seed of its own. */
@NullMarked
package dev.behest.samples.montecarlo;

import org.jspecify.annotations.NullMarked;
