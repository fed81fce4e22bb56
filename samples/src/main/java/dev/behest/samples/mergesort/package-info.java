/** Divide and conquer: the results of two orders pass into a third without a wait. */
@NullMarked
package dev.behest.samples.mergesort;

import org.jspecify.annotations.NullMarked;
