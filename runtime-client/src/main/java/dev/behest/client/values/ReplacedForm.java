package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** An object that names another to travel in its place, as {@code List.of} and java.time do. */
record ReplacedForm(Class<?> type, MethodHandle writeReplace, ObjectForm fields) implements Form {
  @Override
  public Making making() {
    return Making.BUILT;
  }

  @Override
  public void write(Object value, Sink out, Types types) throws Throwable {
    Object replacement = writeReplace.invoke(value);
    // As in the JDK's streams, one of the same class is not asked for its own replacement.
    boolean sameClass = replacement != null && replacement.getClass() == type;
    out.writeBoolean(sameClass);
    if (sameClass) {
      fields.write(replacement, out, types);
    } else {
      out.field("", replacement);
    }
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) throws Throwable {
    return in.readBoolean() ? fields.read(null, in) : requireNonNull(in.child());
  }

  @Override
  public boolean canUpdate() {
    return Refills.covers(type);
  }

  @Override
  public void update(Object target, Source in) throws Throwable {
    Refills.refill(target, read(null, in));
  }
}
