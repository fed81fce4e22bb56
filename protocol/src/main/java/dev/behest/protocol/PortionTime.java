package dev.behest.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All the time that an order spent in one P portion in one place, or in one S portion.
 *
 * @param place a P portion's file and line. An S portion is named after its neighbour.
 * @param device null for the client's slots
 */
public record PortionTime(
    boolean isParallel, String place, @Nullable String device, long runs, long nanos)
    implements Serializable {}
