/**
 * Orders inside one process: making them, waiting for them, and running them on slots. It reaches
 * the server only through {@link dev.behest.client.orders.Outside}.
 */
@NullMarked
package dev.behest.client.orders;

import org.jspecify.annotations.NullMarked;
