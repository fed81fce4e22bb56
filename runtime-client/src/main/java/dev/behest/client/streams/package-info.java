/** {@code @Streamed} files: a file system that fetches what is read, and learns what will be. */
@NullMarked
package dev.behest.client.streams;

import org.jspecify.annotations.NullMarked;
