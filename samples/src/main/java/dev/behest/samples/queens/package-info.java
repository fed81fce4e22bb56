/** Backtracking: a tree of orders whose counts are added up while they are unready. */
@NullMarked
package dev.behest.samples.queens;

import org.jspecify.annotations.NullMarked;
