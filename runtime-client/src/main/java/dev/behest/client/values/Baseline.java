package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import dev.behest.hook.Unready;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the state of everything that an order's {@code @InOut} arguments reach, to tell later
 * what the procedure changed.
 *
 * <p>Each object that the caller has is compared on its own, with its references to other such
 * objects as addresses. What the caller lacks, such as an array that a serial form makes on the
 * spot, counts as part of the object that holds it.
 */
final class Baseline {
  private final Types types;
  private final IdentityHashMap<Object, Address> addresses = new IdentityHashMap<>();
  private final Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Visit> watched = new ArrayList<>();
  private final List<byte[]> states = new ArrayList<>();
  private final Holes holes = new Holes();

  Baseline(
      Types types,
      @Nullable Object[] @Nullable [] objects,
      @Nullable Object[] arguments,
      boolean[] inOut) {
    this.types = types;
    for (int part = 0; part < objects.length; part++) {
      @Nullable Object[] made = objects[part];
      for (int node = 0; made != null && node < made.length; node++) {
        // The first is the caller's object. A later one is what travelled in its place.
        addresses.putIfAbsent(requireNonNull(made[node]), new Address(part, node));
      }
    }
    for (int i = 0; i < arguments.length; i++) {
      Object argument = arguments[i];
      if (inOut[i] && argument != null && addresses.containsKey(argument)) {
        watch(new Visit(argument, 0, null, "@InOut argument " + (i + 1), 0));
      }
    }
    Surroundings discovering =
        new Comparing() {
          @Override
          public void referredTo(Visit known) {
            watch(known);
          }
        };
    for (int next = 0; next < watched.size(); next++) {
      states.add(
          new GraphWriter(types, discovering).snapshot(watched.get(next), Integer.MAX_VALUE));
    }
  }

  private void watch(Visit visit) {
    if (reached.add(visit.value)) {
      watched.add(visit);
    }
  }

  /** All that the {@code @InOut} arguments reached when they were opened. */
  Set<Object> reached() {
    return reached;
  }

  byte[] changes(Naming naming) {
    Surroundings comparing = new Comparing();
    List<Visit> changed = new ArrayList<>();
    for (int i = 0; i < watched.size(); i++) {
      Visit visit = watched.get(i);
      byte[] before = states.get(i);
      if (!Arrays.equals(
          before, new GraphWriter(types, comparing).snapshot(visit, before.length))) {
        Class<?> type = visit.value.getClass();
        if (!Forms.of(type).canUpdate()) {
          throw new Refusal(
                  "the procedure changed it, and it cannot be updated in place. Store a new one"
                      + " instead, or return it.")
              .at(visit.place(), type);
        }
        changed.add(visit);
      }
    }
    Surroundings sending =
        new Sending() {
          @Override
          public Naming naming() {
            return naming;
          }
        };
    return new GraphWriter(types, sending).encodeChanges(changed);
  }

  private class Sending implements Surroundings {
    @Override
    public @Nullable Address addressOf(Object value) {
      return addresses.get(value);
    }
  }

  private class Comparing extends Sending {
    @Override
    public @Nullable Object resolve(Unready unready) {
      return holes.resolve(unready);
    }
  }
}
