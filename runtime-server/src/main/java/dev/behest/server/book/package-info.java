/** The server's state machine. It touches no thread, clock, socket or file. */
@NullMarked
package dev.behest.server.book;

import org.jspecify.annotations.NullMarked;
