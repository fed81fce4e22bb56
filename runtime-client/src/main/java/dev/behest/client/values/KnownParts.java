package dev.behest.client.values;

import java.lang.ref.SoftReference;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The large arguments that one order's loops have passed, by identity. Without this, a guess and
 * its claim would each encode the same data, on every pass over it.
 */
public final class KnownParts {
  static final int SMALLEST = 8 << 10;
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 8;

  /** Whether a guess takes a part on trust. Its claim checks, and the first let-down ends this. */
  boolean isTrusting = true;

  /** It holds the program's objects, so it must give way when memory is short. */
  private SoftReference<@Nullable Table> table = new SoftReference<>(null);

  /** The parts since memory was last short. */
  private static final class Table {
    private final IdentityHashMap<Object, KnownPart> byArgument = new IdentityHashMap<>();
    private final IdentityHashMap<Object, List<KnownPart>> byObject = new IdentityHashMap<>();
    private long bytes;

    private void add(Object argument, KnownPart part) {
      byArgument.put(argument, part);
      bytes += part.weight();
      List<KnownPart> alone = List.of(part);
      for (Visit visit : part.writer.visits()) {
        byObject.merge(
            visit.value,
            alone,
            (others, _) -> Stream.concat(others.stream(), Stream.of(part)).toList());
      }
    }

    private void remove(Object argument) {
      KnownPart part = byArgument.remove(argument);
      if (part != null) {
        bytes -= part.weight();
        for (Visit visit : part.writer.visits()) {
          byObject.computeIfPresent(
              visit.value,
              (_, all) ->
                  all.size() == 1
                      ? null
                      : all.stream().filter(other -> !other.equals(part)).toList());
        }
      }
    }
  }

  /** The parts that the object is in. */
  List<KnownPart> holding(Object object) {
    Table now = table.get();
    return now == null ? List.of() : now.byObject.getOrDefault(object, List.of());
  }

  @Nullable KnownPart find(Object argument) {
    Table now = table.get();
    return now == null ? null : now.byArgument.get(argument);
  }

  void forget(Object argument) {
    Table now = table.get();
    if (now != null) {
      now.remove(argument);
    }
  }

  @Nullable KnownPart remember(Object argument, Types types, GraphWriter writer, byte[] bytes) {
    if (bytes.length < SMALLEST || bytes.length > MOST_BYTES) {
      return null;
    }
    forget(argument);
    Table now = table.get();
    if (now == null || now.bytes > MOST_BYTES) {
      now = new Table();
      table = new SoftReference<>(now);
    }
    KnownPart part = new KnownPart(types, writer, bytes);
    now.add(argument, part);
    return part;
  }
}
