/** A client as two processes: a small supervisor, and a worker JVM that it can replace. */
@NullMarked
package dev.behest.client.process;

import org.jspecify.annotations.NullMarked;
