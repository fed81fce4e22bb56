/** Where state is kept, and how a command finds the stores and the server that it should ask. */
@NullMarked
package dev.behest.admin.home;

import org.jspecify.annotations.NullMarked;
