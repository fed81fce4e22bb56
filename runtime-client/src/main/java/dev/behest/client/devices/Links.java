package dev.behest.client.devices;

import dev.behest.client.devices.Inputs.Value;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.hook.Lambdas;
import dev.behest.hook.Lambdas.Site;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where in a job's classes a kernel's inputs come from. */
final class Links {
  private final Site site;
  private final List<Field> statics;
  private final List<Field> fields;
  private final List<Field> captures;
  private volatile boolean hasRead;

  Links(Kernel kernel, Site site, Class<?> lambda) {
    this.site = site;
    this.statics = kernel.statics().stream().map(this::find).toList();
    this.fields = kernel.fields().stream().map(this::find).toList();
    this.captures = Lambdas.captureFields(lambda, site);
  }

  /** Whether {@link #inputsOf} may run a static initializer. */
  boolean mayInitialize() {
    return !hasRead && !statics.isEmpty();
  }

  /** To be called on the program's thread. */
  Inputs inputsOf(Loop loop, long first, Predicate<Object> isConstant) {
    List<Value> staticValues = valuesOf(statics, null);
    hasRead = true;
    return new Inputs(
        Math.max(0, loop.n()),
        Math.max(0, loop.columns()),
        first,
        loop.reduction(),
        valuesOf(captures, loop.body()),
        staticValues,
        fields,
        isConstant);
  }

  /** For a run of no iterations. */
  Inputs blank() {
    List<Value> zeros = captures.stream().map(field -> zero(field.getType())).toList();
    return new Inputs(0, 0, 0, Reduction.NONE, zeros, List.of(), List.of(), _ -> false);
  }

  private static List<Value> valuesOf(List<Field> variables, @Nullable Object owner) {
    List<Value> values = new ArrayList<>(variables.size());
    for (Field field : variables) {
      values.add(new Value(field.getType(), read(field, owner)));
    }
    return values;
  }

  static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new DeviceException("cannot read " + field, e);
    }
  }

  private static Value zero(Class<?> type) {
    return new Value(type, Array.get(Array.newInstance(type, 1), 0));
  }

  private Field find(Kernel.Variable variable) {
    try {
      Field field =
          Class.forName(variable.owner(), false, site.capturingClass().getClassLoader())
              .getDeclaredField(variable.name());
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException e) {
      throw new DeviceException("cannot find " + variable.owner() + "." + variable.name(), e);
    }
  }
}
