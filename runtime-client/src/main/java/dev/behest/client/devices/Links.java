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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where in a job's classes a kernel's inputs come from. */
final class Links {
  private final Site site;
  private final List<Field> statics;
  private final List<Field> fields;

  Links(Kernel kernel, Site site) {
    this.site = site;
    this.statics = kernel.statics().stream().map(this::find).toList();
    this.fields = kernel.fields().stream().map(this::find).toList();
  }

  /** To be called on the program's thread, since it may run a static initializer. */
  Inputs inputsOf(Loop loop) {
    @Nullable Object[] captured = Lambdas.captures(loop.body(), site);
    List<Value> values = new ArrayList<>();
    for (Field field : statics) {
      values.add(new Value(field.getType(), read(field, null)));
    }
    return new Inputs(
        Math.max(0, loop.n()),
        Math.max(0, loop.columns()),
        loop.reduction(),
        IntStream.range(0, captured.length)
            .mapToObj(i -> new Value(site.factoryType().parameterType(i), captured[i]))
            .toList(),
        values,
        fields);
  }

  /** For a run of no iterations. */
  Inputs blank() {
    List<Value> captures = site.factoryType().parameterList().stream().map(Links::zero).toList();
    return new Inputs(0, 0, Reduction.NONE, captures, List.of(), List.of());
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
