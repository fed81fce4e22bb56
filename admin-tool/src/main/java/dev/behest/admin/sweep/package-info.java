/** {@code behest sweep}: the values of its parameters, its calls, and its rows. */
@NullMarked
package dev.behest.admin.sweep;

import org.jspecify.annotations.NullMarked;
