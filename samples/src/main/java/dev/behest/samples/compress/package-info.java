/** A chain of procedures over the files of a directory. */
@NullMarked
package dev.behest.samples.compress;

import org.jspecify.annotations.NullMarked;
