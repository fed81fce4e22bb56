/**
 * The server's edge: threads, the clock and sessions, around the order book and the store. It never
 * loads a user's class or decodes a user's value.
 */
@NullMarked
package dev.behest.server;

import org.jspecify.annotations.NullMarked;
