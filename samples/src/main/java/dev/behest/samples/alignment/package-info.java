/** Dynamic programming: tiles that need their neighbours run as a wavefront. */
@NullMarked
package dev.behest.samples.alignment;

import org.jspecify.annotations.NullMarked;
