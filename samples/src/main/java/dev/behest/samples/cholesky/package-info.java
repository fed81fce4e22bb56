/** A tiled factorization: three plain loops over an array become a graph of orders. */
@NullMarked
package dev.behest.samples.cholesky;

import org.jspecify.annotations.NullMarked;
