package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an order asks of the client that runs it.
 *
 * @param memory bytes of heap, or zero
 */
public record Needs(boolean device, long memory, List<String> labels) implements Serializable {
  public static final Needs NONE = new Needs(false, 0, List.of());
  public static final Needs DEVICE = new Needs(true, 0, List.of());

  /** Whether only the server can tell where it may run. */
  public boolean arePlanned() {
    return memory > 0 || !labels.isEmpty();
  }

  /** Leaves the device out. */
  public String inWords() {
    Stream<String> heap =
        memory == 0 ? Stream.empty() : Stream.of("a heap of " + (memory >> 20) + " MB (-J-Xmx)");
    return Stream.concat(heap, labels.stream().map(label -> "--label " + label))
        .collect(Collectors.joining(" and "));
  }
}
