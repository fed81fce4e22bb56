/**
 * Bounds the heap that a process's large values take, by moving the least recently used to disk. It
 * knows nothing of what the bytes mean, or of the network.
 */
@NullMarked
package dev.behest.client.spill;

import org.jspecify.annotations.NullMarked;
