/**
 * Files as values: what a path stood for at a call, its copy where an order runs, and the way of
 * what the order writes back to its caller. Moving the bytes is left to {@code transfer}.
 */
@NullMarked
package dev.behest.client.files;

import org.jspecify.annotations.NullMarked;
