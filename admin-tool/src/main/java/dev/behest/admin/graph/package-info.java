/** A job's rated graph: its recorded orders with their times, and the data between them. */
@NullMarked
package dev.behest.admin.graph;

import org.jspecify.annotations.NullMarked;
