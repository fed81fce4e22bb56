/** A client's session with a server. It knows the server only through the protocol. */
@NullMarked
package dev.behest.client;

import org.jspecify.annotations.NullMarked;
