package dev.behest.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A client asks to join.
 *
 * @param name stays the same when a supervisor replaces its worker, which ends the old session
 * @param session chosen at random for each joining
 * @param lastEpoch the highest that it has been given, by any server
 * @param onlyJob the one job that it serves, or null for any
 */
public record Hello(
    String name, long session, long pid, int slots, @Nullable JobId onlyJob, long lastEpoch)
    implements Serializable {}
