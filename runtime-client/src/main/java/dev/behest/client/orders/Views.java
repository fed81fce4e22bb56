package dev.behest.client.orders;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which collection is behind each iterator or view that a method has lately asked for. */
final class Views {
  private record View(Object view, Object behind) {}

  private static final int REMEMBERED = 16;

  /** Most recently used first. */
  private final Deque<View> recent = new ArrayDeque<>();

  /** Kept apart, since a loop over a map would push everything else out. */
  private @Nullable View entry;

  void add(Object view, Object source) {
    Object behind = behind(source);
    if (behind != null && view instanceof Map.Entry) {
      entry = new View(view, behind);
    } else if (behind != null) {
      recent.addFirst(new View(view, behind));
      if (recent.size() > REMEMBERED) {
        recent.removeLast();
      }
    }
  }

  /** Returns the collection that holds what {@code target} shows, or null if that is not known. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Object behind(Object target) {
    if (Containers.shows(target) == Containers.Shows.ITSELF) {
      return target;
    }
    if (entry != null && entry.view() == target) {
      return entry.behind();
    }
    for (View known : recent) {
      if (known.view() == target) {
        if (known != recent.getFirst()) {
          recent.removeIf(other -> other == known);
          recent.addFirst(known);
        }
        return known.behind();
      }
    }
    return null;
  }
}
