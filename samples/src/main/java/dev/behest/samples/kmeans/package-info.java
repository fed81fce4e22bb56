/** Clustering: a loop over the parts of the data that merges each result at once. */
@NullMarked
package dev.behest.samples.kmeans;

import org.jspecify.annotations.NullMarked;
