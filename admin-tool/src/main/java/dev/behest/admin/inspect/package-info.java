/** The commands that look at jobs and clients, and {@code cancel}. */
@NullMarked
package dev.behest.admin.inspect;

import org.jspecify.annotations.NullMarked;
