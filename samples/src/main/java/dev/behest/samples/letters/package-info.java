/** An order for each package of text, with a P portion that counts. */
@NullMarked
package dev.behest.samples.letters;

import org.jspecify.annotations.NullMarked;
