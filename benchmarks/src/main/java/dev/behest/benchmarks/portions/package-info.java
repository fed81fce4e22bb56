/** The samples with P portions, each as written and as its peers would have it. */
@NullMarked
package dev.behest.benchmarks.portions;

import org.jspecify.annotations.NullMarked;
