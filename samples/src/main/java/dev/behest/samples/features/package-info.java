/**
 * The main job: which set of a table's columns tells its classes apart best? {@link
 * dev.behest.samples.features.Search} holds all that is parallel; the rest is input and output.
 */
@NullMarked
package dev.behest.samples.features;

import org.jspecify.annotations.NullMarked;
