/** Runs in Spark's driver and executors. It sees none of Behest, and only starts its launcher. */
@NullMarked
package dev.behest.spark;

import org.jspecify.annotations.NullMarked;
