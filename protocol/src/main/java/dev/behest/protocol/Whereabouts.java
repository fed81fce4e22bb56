package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a value can be had, besides its job's part of the data store.
 *
 * @param clients the nearest and least busy first
 */
public record Whereabouts(List<Payload.Holder> clients, @Nullable Place shelf)
    implements Serializable {}
