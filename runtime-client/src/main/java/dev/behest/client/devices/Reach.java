package dev.behest.client.devices;

import dev.behest.client.devices.Inputs.Value;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects that can be reached from some values, through arrays and the given fields. */
final class Reach {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Object> inOrder = new ArrayList<>();

  Reach(List<Value> roots, List<Field> fields) {
    roots.stream()
        .filter(root -> !root.type().isPrimitive())
        .map(Value::content)
        .forEach(this::add);
    for (int next = 0; next < inOrder.size(); next++) {
      Object object = inOrder.get(next);
      if (object instanceof Object[] array) {
        for (Object element : array) {
          add(element);
        }
      }
      for (Field field : fields) {
        if (!field.getType().isPrimitive() && field.getDeclaringClass().isInstance(object)) {
          add(Links.read(field, object));
        }
      }
    }
  }

  /** Breadth first, so that the rows of a matrix follow one another. */
  List<Object> inOrder() {
    return inOrder;
  }

  boolean contains(@Nullable Object object) {
    return seen.contains(object);
  }

  private void add(@Nullable Object object) {
    if (object != null && seen.add(object)) {
      inOrder.add(object);
    }
  }
}
