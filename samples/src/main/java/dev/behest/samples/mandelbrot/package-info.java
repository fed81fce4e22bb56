/** Orders for the bands of a picture, each with a P portion over its pixels. */
@NullMarked
package dev.behest.samples.mandelbrot;

import org.jspecify.annotations.NullMarked;
