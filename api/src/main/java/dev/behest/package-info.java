/**
 * Behest's programming model. Under plain {@code java} everything here runs serially, in place.
 *
 * <p>This package depends on nothing but the JDK and {@link dev.behest.hook}.
 */
@NullMarked
package dev.behest;

import org.jspecify.annotations.NullMarked;
