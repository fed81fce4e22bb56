/** {@code behest data}: the files and large values that a server and its clients hold. */
@NullMarked
package dev.behest.admin.data;

import org.jspecify.annotations.NullMarked;
