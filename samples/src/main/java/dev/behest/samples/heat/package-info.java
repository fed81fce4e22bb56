/** Many short P portions in a row, over the same two arrays. */
@NullMarked
package dev.behest.samples.heat;

import org.jspecify.annotations.NullMarked;
