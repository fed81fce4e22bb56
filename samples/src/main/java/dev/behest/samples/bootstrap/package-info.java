/** Resampling: a loop that draws a seed for each call, and branches on each result at once. */
@NullMarked
package dev.behest.samples.bootstrap;

import org.jspecify.annotations.NullMarked;
