/**
 * What generated and woven code calls, and the runtime implements. Not for programs to use: it
 * changes without notice.
 */
@NullMarked
package dev.behest.hook;

import org.jspecify.annotations.NullMarked;
