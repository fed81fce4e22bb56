package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of references. */
record ArrayForm(Class<?> element) implements Form {
  @Override
  public Making making() {
    return Making.ASSIGNED;
  }

  @Override
  public void write(Object value, Sink out, Types types) {
    for (Object child : (Object[]) value) {
      out.element(child);
    }
  }

  @Override
  public Object allocate(Source in) {
    return Array.newInstance(element, in.childCount());
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) {
    @Nullable Object[] array = (Object[]) requireNonNull(allocated);
    for (int i = 0; i < array.length; i++) {
      array[i] = in.child();
    }
    return array;
  }
}
