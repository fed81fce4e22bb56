package dev.behest.server.book;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Input;
import dev.behest.protocol.Payload;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The inputs of a ready order that are fetched before it runs.
 *
 * @param largest those whose copies are known
 * @param bytes those and all the others
 * @param onDisk how much of that is files
 */
record Load(List<Payload.Stored> largest, long bytes, long onDisk) {
  private static final Load NONE = new Load(List.of(), 0, 0);
  private static final int MOST_FOLLOWED = 64;

  static Load of(List<Input> inputs) {
    boolean isSmall = true;
    for (Input input : inputs) {
      isSmall &= input instanceof Payload.Inline;
    }
    if (isSmall) {
      return NONE;
    }
    Map<DataId, Payload.Stored> all = new LinkedHashMap<>();
    long onDisk = 0;
    for (Input input : inputs) {
      if (input instanceof Payload value
          && !(value instanceof Payload.Filed filed && filed.isStreamed())) {
        value.stored().forEach(part -> all.put(part.id(), part));
        onDisk += value instanceof Payload.Filed filed ? sum(filed.contents()) : 0;
      }
    }
    return new Load(
        all.values().stream()
            .filter(value -> value.size() >= Payload.LEAST_TRACKED)
            .sorted(Comparator.comparingLong(value -> -value.size()))
            .limit(MOST_FOLLOWED)
            .toList(),
        sum(all.values()),
        onDisk);
  }

  long missingAt(ClientEntry client) {
    long missing = bytes;
    for (Payload.Stored value : largest) {
      missing -= client.has(value) ? value.size() : 0;
    }
    return missing;
  }

  private static long sum(Collection<Payload.Stored> values) {
    return values.stream().mapToLong(Payload.Stored::size).sum();
  }
}
