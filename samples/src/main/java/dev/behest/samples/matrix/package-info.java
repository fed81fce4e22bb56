/** A P portion over the cells of a matrix, on arrays of arrays. */
@NullMarked
package dev.behest.samples.matrix;

import org.jspecify.annotations.NullMarked;
