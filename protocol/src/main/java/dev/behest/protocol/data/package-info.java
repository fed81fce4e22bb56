/** Large values and code: files named by data id, and their transfer in chunks. */
@NullMarked
package dev.behest.protocol.data;

import org.jspecify.annotations.NullMarked;
