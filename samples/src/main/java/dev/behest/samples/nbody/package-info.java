/** A P portion that does much arithmetic on little data, held in a record. */
@NullMarked
package dev.behest.samples.nbody;

import org.jspecify.annotations.NullMarked;
