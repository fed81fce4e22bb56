/** What clients record of where a job's time goes, and its stored form. */
@NullMarked
package dev.behest.protocol.trace;

import org.jspecify.annotations.NullMarked;
