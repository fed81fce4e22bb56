/**
 * Measures where a job's time goes in this process, for reports and plans. It knows nothing of how
 * orders run.
 */
@NullMarked
package dev.behest.client.recording;

import org.jspecify.annotations.NullMarked;
