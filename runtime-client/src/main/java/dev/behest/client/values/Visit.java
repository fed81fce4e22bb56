package dev.behest.client.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object that a {@link GraphWriter} has met, and the way there. */
final class Visit {
  private static final int STEPS_SHOWN = 12;

  final Object value;
  final int number;

  /** Where its own bytes lie in the part, once written. */
  int start;

  int end;

  private final @Nullable Visit holder;

  /** The holder's field, or null for an element. For a root, its name in messages. */
  private final @Nullable String label;

  /** Which of the holder's elements this is. */
  private final int index;

  Visit(Object value, int number, @Nullable Visit holder, @Nullable String label, int index) {
    this.value = value;
    this.number = number;
    this.holder = holder;
    this.label = label;
    this.index = index;
  }

  Visit renumbered(int number) {
    return new Visit(value, number, holder, label, index);
  }

  /** Returns, for instance, "parameter job of Foo.bar, at .steps[2].log". */
  String place() {
    List<String> steps = new ArrayList<>();
    Visit visit = this;
    for (; visit.holder != null; visit = visit.holder) {
      steps.add(visit.stepFrom(visit.holder.value));
    }
    if (steps.size() > STEPS_SHOWN) {
      steps.subList(STEPS_SHOWN / 2, steps.size() - STEPS_SHOWN / 2).clear();
      steps.add(STEPS_SHOWN / 2, " ... ");
    }
    return visit.label + (steps.isEmpty() ? "" : ", at " + String.join("", steps.reversed()));
  }

  private String stepFrom(Object holder) {
    if (label != null) {
      return label.isEmpty() ? "" : "." + label;
    }
    if (holder instanceof Map) {
      return (index % 2 == 0 ? "[key " : "[value ") + index / 2 + "]";
    }
    return "[" + index + "]";
  }
}
