/** A job's code on a client: its class loader, its procedures and its entry. */
@NullMarked
package dev.behest.client.code;

import org.jspecify.annotations.NullMarked;
