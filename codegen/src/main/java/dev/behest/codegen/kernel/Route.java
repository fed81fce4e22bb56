package dev.behest.codegen.kernel;

import java.util.ArrayList;
import java.util.List;

/**
 * How a reference was reached.
 *
 * @param root a capture or parameter by its number, or {@link #STATICS}
 * @param steps each the name of a field, or {@link #ELEMENT}
 * @param orBelow whether it may also be anything that can be reached from there
 */
public record Route(int root, List<String> steps, boolean orBelow) {
  /** Stands for an object whose fields are the static ones. */
  public static final int STATICS = -1;

  public static final String ELEMENT = "[]";

  /** A loop along a linked list would make routes without end. */
  private static final int MOST_STEPS = 4;

  public static Route from(int root) {
    return new Route(root, List.of(), false);
  }

  public Route then(String step) {
    if (orBelow || steps.size() == MOST_STEPS) {
      return andBelow();
    }
    List<String> longer = new ArrayList<>(steps);
    longer.add(step);
    return new Route(root, List.copyOf(longer), false);
  }

  public Route andBelow() {
    return new Route(root, steps, true);
  }

  /** Goes on as {@code rest} does from its root. */
  Route then(Route rest) {
    Route joined = this;
    for (String step : rest.steps) {
      joined = joined.then(step);
    }
    return rest.orBelow ? joined.andBelow() : joined;
  }

  Route withRoot(int other) {
    return new Route(other, steps, orBelow);
  }
}
