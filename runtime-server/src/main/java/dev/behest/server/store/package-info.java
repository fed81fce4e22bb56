/** A store: an H2 database, the files beside it, and the lock that gives it one owner. */
@NullMarked
package dev.behest.server.store;

import org.jspecify.annotations.NullMarked;
