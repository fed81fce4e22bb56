/**
 * Decides which client an order goes to. Plug-ins implement {@link
 * dev.behest.server.policy.Policy}.
 */
@NullMarked
package dev.behest.server.policy;

import org.jspecify.annotations.NullMarked;
