package dev.behest.client.values;

import dev.behest.hook.Unready;
import java.net.InetAddress;
import java.net.URL;
import java.text.Collator;
import java.text.Format;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers an order's unmarked arguments, to tell at its end whether it wrote one.
 *
 * <p>Each is encoded before and after. The bytes that it arrived in would not do for the first: a
 * view arrives as a collection, and a table of identity hashes in another order.
 */
final class Seal {
  private final Types types;
  private final @Nullable Object[] arguments;
  private final byte[] @Nullable [] before;

  /** The objects that may change. Only which of them is referred to counts. */
  private final IdentityHashMap<Object, Address> exempt = new IdentityHashMap<>();

  /** Seals each argument that has a part, but for the objects that {@code mayChange}. */
  Seal(
      Types types,
      @Nullable Object[] arguments,
      byte[] @Nullable [] parts,
      Collection<Object> mayChange) {
    this.types = types;
    this.arguments = arguments.clone();
    mayChange.forEach(this::exempt);
    before = new byte[parts.length][];
    for (int i = 0; i < parts.length; i++) {
      byte[] state = parts[i] == null ? null : state(i);
      // They are nearly always equal, and then one copy is enough.
      before[i] = Arrays.equals(state, parts[i]) ? parts[i] : state;
    }
  }

  /** Returns the index of the first argument that has changed, or -1. */
  int firstBroken() {
    for (int i = 0; i < before.length; i++) {
      if (before[i] != null && !Arrays.equals(before[i], state(i))) {
        return i;
      }
    }
    return -1;
  }

  /** Returns null if the argument cannot be encoded, which is a change if it once could. */
  private byte @Nullable [] state(int index) {
    Holes holes = new Holes();
    Surroundings surroundings =
        new Surroundings() {
          @Override
          public @Nullable Address addressOf(Object value) {
            if (value instanceof Calendar calendar && !exempt.containsKey(value)) {
              // Its fields are worked out on demand, so its time stands for all of it.
              long time = calendar.getTimeInMillis();
              return new Address((int) (time >>> Integer.SIZE), (int) time);
            }
            return changesWhenRead(value) ? exempt(value) : exempt.get(value);
          }

          @Override
          public @Nullable Object resolve(Unready unready) {
            return holes.resolve(unready);
          }
        };
    try {
      return new GraphWriter(types, surroundings).encode(arguments[index], "an argument");
    } catch (CannotTravelException e) {
      return null;
    }
  }

  private Address exempt(Object value) {
    return exempt.computeIfAbsent(value, _ -> new Address(0, exempt.size()));
  }

  /** The JDK classes that have a cache or scratch space in their serial form. */
  private static boolean changesWhenRead(Object value) {
    return value instanceof URL
        || value instanceof InetAddress
        || value instanceof Format
        || value instanceof Collator;
  }
}
