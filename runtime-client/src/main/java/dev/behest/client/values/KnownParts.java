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

  /** One part may go past that, up to this. */
  private static final long LARGEST = Runtime.getRuntime().maxMemory() / 3;

  /** How many more parts are worth remembering on the chance that they come again. */
  private static final int CREDIT = 16;

  private static final int CREDIT_A_HIT = 4;

  /** Whether a guess takes a part on trust. Its claim checks, and the first let-down ends this. */
  boolean isTrusting = true;

  /** It holds the program's objects, so it must give way when memory is short. */
  private SoftReference<@Nullable Table> table = new SoftReference<>(null);

  private long credit = CREDIT;

  /** The parts since memory was last short. */
  private static final class Table {
    private final IdentityHashMap<Object, KnownPart> byArgument = new IdentityHashMap<>();
    private final IdentityHashMap<Object, List<KnownPart>> byObject = new IdentityHashMap<>();
    private long bytes;

    /** The argument with the largest part, which is not counted. */
    private @Nullable Object largest;

    private long largestBytes;

    private void add(Object argument, KnownPart part) {
      byArgument.put(argument, part);
      bytes += part.weight();
      if (part.weight() > largestBytes) {
        largest = argument;
        largestBytes = part.weight();
      }
      List<KnownPart> alone = List.of(part);
      for (Visit visit : part.writer.visits()) {
        byObject.merge(
            visit.value,
            alone,
            (others, _) -> Stream.concat(others.stream(), Stream.of(part)).toList());
      }
    }

    private Table successor() {
      Table next = new Table();
      KnownPart kept = byArgument.get(largest);
      if (largest != null && kept != null && kept.wasHit) {
        kept.wasHit = false;
        next.add(largest, kept);
      }
      return next;
    }

    private void remove(Object argument) {
      KnownPart part = byArgument.remove(argument);
      if (part != null) {
        bytes -= part.weight();
        if (!byArgument.containsKey(largest)) {
          largest = null;
          largestBytes = 0;
        }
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

  /** Whether the parts of calls that nobody has guessed have been coming again. */
  public boolean isPaying() {
    return credit > 0;
  }

  /** Another loop may pass other things. */
  public void renewCredit() {
    credit = Math.max(credit, CREDIT);
  }

  void noteHit(KnownPart part) {
    credit = Math.max(0, credit) + CREDIT_A_HIT;
    part.wasHit = true;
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
    if (bytes.length < SMALLEST || bytes.length > LARGEST) {
      return null;
    }
    forget(argument);
    Table now = table.get();
    if (now == null || now.bytes - now.largestBytes > MOST_BYTES) {
      now = now == null ? new Table() : now.successor();
      table = new SoftReference<>(now);
    }
    credit--;
    if (bytes.length > MOST_BYTES && now.largestBytes > MOST_BYTES && now.largest != null) {
      now.remove(now.largest);
    }
    KnownPart part = new KnownPart(types, writer, bytes);
    now.add(argument, part);
    return part;
  }
}
