/**
 * The scout: an interpreter that runs ahead of a loop to learn the arguments of its later calls. It
 * reads the program's heap, but never writes to it, and never runs the program's compiled code.
 */
@NullMarked
package dev.behest.client.scout;

import org.jspecify.annotations.NullMarked;
