/**
 * Turns a job's values into bytes and back: whole, or not at all. It knows nothing of orders, ids
 * or the network.
 *
 * <p>A value is a flat table of nodes. A {@code Form} says what one object holds, without following
 * its references, so nothing here recurses and a chain may be of any length. The same shallow state
 * serves to make a copy, to see that an object has changed, and to update the original in place.
 */
@NullMarked
package dev.behest.client.values;

import org.jspecify.annotations.NullMarked;
