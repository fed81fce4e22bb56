package dev.behest.client.values;

import dev.behest.hook.Unready;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the unready values in a graph that must not wait for them. */
final class Holes {
  private final IdentityHashMap<Unready, Surroundings.Hole> numbers = new IdentityHashMap<>(2);
  private final List<Unready> met = new ArrayList<>();

  @SuppressWarnings("ReferenceEquality")
  @Nullable Object resolve(Unready unready) {
    Object current = unready.current();
    if (current != unready) {
      return current;
    }
    Surroundings.Hole hole = numbers.get(unready);
    if (hole == null) {
      hole = new Surroundings.Hole(met.size());
      numbers.put(unready, hole);
      met.add(unready);
    }
    return hole;
  }

  List<Unready> list() {
    return List.copyOf(met);
  }
}
