package dev.behest.client.values;

import dev.behest.hook.Unready;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets an exception arrive even if one of its fields cannot, since a handler must still catch it.
 * The field is null, and a suppressed exception says why.
 */
final class LostFields {
  private LostFields() {}

  static void drop(Object exception, Sink out, Types types) {
    List<String> reasons = new ArrayList<>();
    for (int i = 0; i < out.children.size(); i++) {
      Object child = out.children.get(i);
      if (!References.isScalar(child) && !(child instanceof StackTraceElement[])) {
        String place = "field " + out.labels.get(i) + " of " + exception.getClass().getName();
        try {
          new GraphWriter(types, new Trial()).encode(child, place);
        } catch (CannotTravelException e) {
          out.children.set(i, null);
          reasons.add("Arrived as null, because " + e.getMessage());
        }
      }
    }
    out.writeVarInt(reasons.size(), true);
    reasons.forEach(out::writeText);
  }

  static void report(Throwable exception, Source in) {
    for (int count = in.readVarInt(true); count > 0; count--) {
      CannotTravelException note = new CannotTravelException(in.readText(), null);
      note.setStackTrace(new StackTraceElement[0]);
      exception.addSuppressed(note);
    }
  }

  /** Never waits, and stops at other exceptions, which look after their own fields. */
  private static final class Trial implements Surroundings {
    @Override
    public @Nullable Address addressOf(Object value) {
      return value instanceof Throwable ? new Address(0, 0) : null;
    }

    @Override
    public @Nullable Object resolve(Unready unready) {
      return null;
    }
  }
}
