package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Route;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Objects, each once, and what can be reached from them through arrays and a kernel's fields. */
final class Reach {
  private final List<Field> fields;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private final List<Object> inOrder = new ArrayList<>();

  private Reach(List<Field> fields) {
    this.fields = fields;
  }

  /** Breadth first, so that the rows of a matrix follow one another. */
  static List<Object> ofAll(Inputs inputs) {
    Reach reach = new Reach(inputs.fields());
    inputs.statics().forEach(value -> reach.add(value.target()));
    inputs.captures().forEach(value -> reach.add(value.target()));
    return reach.andBelow();
  }

  static List<Object> along(Route route, Kernel kernel, Inputs inputs) {
    Reach reach = new Reach(inputs.fields());
    List<String> steps = route.steps();
    if (route.root() == Route.STATICS) {
      for (int i = 0; i < inputs.statics().size(); i++) {
        if (steps.isEmpty() || kernel.statics().get(i).name().equals(steps.getFirst())) {
          reach.add(inputs.statics().get(i).target());
        }
      }
      steps = steps.stream().skip(1).toList();
    } else {
      reach.add(inputs.captures().get(route.root()).target());
    }
    for (String step : steps) {
      Reach next = new Reach(inputs.fields());
      reach.inOrder.forEach(object -> next.addParts(object, step::equals));
      reach = next;
    }
    return route.orBelow() ? reach.andBelow() : reach.inOrder;
  }

  private List<Object> andBelow() {
    for (int next = 0; next < inOrder.size(); next++) {
      addParts(inOrder.get(next), _ -> true);
    }
    return inOrder;
  }

  private void addParts(Object object, Predicate<String> isStep) {
    if (object instanceof Object[] array && isStep.test(Route.ELEMENT)) {
      for (Object element : array) {
        add(element);
      }
    }
    for (Field field : fields) {
      if (!field.getType().isPrimitive()
          && field.getDeclaringClass().isInstance(object)
          && isStep.test(field.getName())) {
        add(Links.read(field, object));
      }
    }
  }

  private void add(@Nullable Object object) {
    if (object != null && seen.add(object)) {
      inOrder.add(object);
    }
  }
}
