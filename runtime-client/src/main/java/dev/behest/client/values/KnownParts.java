package dev.behest.client.values;

import java.lang.ref.SoftReference;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The large arguments that one order's loops have passed, by identity. Without this, a guess and
 * its claim would each encode the same data, on every pass over it.
 */
public final class KnownParts {
  static final int SMALLEST = 8 << 10;
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 8;

  /** After this many checks, a guess takes the part on trust. Its claim still checks. */
  static final int TRUSTED = 4;

  private static final class Table {
    final IdentityHashMap<Object, KnownPart> parts = new IdentityHashMap<>();
    long bytes;
  }

  /** It holds the program's objects, so it must give way when memory is short. */
  private SoftReference<@Nullable Table> table = new SoftReference<>(null);

  @Nullable KnownPart find(Object argument) {
    Table now = table.get();
    return now == null ? null : now.parts.get(argument);
  }

  void forget(Object argument) {
    Table now = table.get();
    KnownPart part = now == null ? null : now.parts.remove(argument);
    if (now != null && part != null) {
      now.bytes -= part.weight();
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
    now.parts.put(argument, part);
    now.bytes += part.weight();
    return part;
  }
}
