package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One large value, and the clients that have it.
 *
 * @param job one that refers to it, if any does
 */
public record Copies(Payload.Stored value, @Nullable JobId job, List<String> clients)
    implements Serializable {}
