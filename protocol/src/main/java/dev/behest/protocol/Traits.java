package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What placement knows of a client before it has run anything.
 *
 * @param site names the clients that share one link to the rest. Null means those of its address.
 * @param watts what it draws while all its slots are busy, or zero if it has not said
 * @param memory the bytes of its heap
 * @param disk the bytes that it has room for
 */
public record Traits(
    @Nullable String site, List<String> labels, double watts, long memory, long disk)
    implements Serializable {
  public static final Traits UNKNOWN =
      new Traits(null, List.of(), 0, Long.MAX_VALUE, Long.MAX_VALUE);

  public boolean meet(Needs needs) {
    return needs.memory() <= memory && labels.containsAll(needs.labels());
  }
}
