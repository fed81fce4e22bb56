/** Large values on their way: from client to client where that can be, else through the server. */
@NullMarked
package dev.behest.client.transfer;

import org.jspecify.annotations.NullMarked;
