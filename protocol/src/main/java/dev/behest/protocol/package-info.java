/**
 * All that server and client know of each other: ids, messages and the remote interface. Nothing
 * here loads a user's class or decodes a user's value.
 */
@NullMarked
package dev.behest.protocol;

import org.jspecify.annotations.NullMarked;
