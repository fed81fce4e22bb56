/** What the samples share: their size arguments. Each sample has a package of its own. */
@NullMarked
package dev.behest.samples;

import org.jspecify.annotations.NullMarked;
