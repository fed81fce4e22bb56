/**
 * What is around a command: its installation, its home, the stores and server to ask, and other
 * programs.
 */
@NullMarked
package dev.behest.admin.home;

import org.jspecify.annotations.NullMarked;
