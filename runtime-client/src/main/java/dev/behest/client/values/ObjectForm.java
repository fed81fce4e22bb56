package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An ordinary object, as one {@link Layer} for each of its classes. No constructor runs. */
final class ObjectForm implements Form {
  private final Class<?> type;
  private final List<Layer> layers = new ArrayList<>();
  private final Constructor<?> constructor;
  private final @Nullable MethodHandle readResolve;
  private final Making making;

  ObjectForm(Class<?> type) {
    this.type = type;
    if (Types.isJdk(type) && Externalizable.class.isAssignableFrom(type)) {
      layers.add(new ExternalLayer(new SerialLayer(type)));
    } else {
      for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
        addLayer(c);
      }
    }
    constructor = SerialHooks.bareConstructor(type);
    readResolve = SerialHooks.readResolve(type);
    if (readResolve != null) {
      making = Making.BUILT;
    } else {
      making = layers.stream().allMatch(Layer::onlyAssigns) ? Making.ASSIGNED : Making.FILLED;
    }
  }

  private void addLayer(Class<?> declaring) {
    if (!Types.isJdk(declaring)) {
      boolean ownForm =
          SerialHooks.writeObject(declaring) != null || SerialHooks.readObject(declaring) != null;
      layers.addFirst(ownForm ? new SerialLayer(declaring) : new FieldLayer(declaring));
    } else if (Serializable.class.isAssignableFrom(declaring)) {
      layers.addFirst(new SerialLayer(declaring));
    } else if (hidesState(declaring)) {
      throw new Refusal(
          "the JDK hides the state of %s. Pass the data to make one from, or mark its field transient."
              .formatted(declaring.getName()));
    }
  }

  private boolean hidesState(Class<?> unserializable) {
    if (Types.isJdk(type)) {
      // A serializable class of the JDK answers for its superclasses, as StringBuilder does.
      return unserializable == type;
    }
    Class<?> base = type;
    while (!Types.isJdk(base)) {
      base = requireNonNull(base.getSuperclass());
    }
    return !Serializable.class.isAssignableFrom(base)
        && FieldLayer.instanceFields(unserializable, false).length > 0;
  }

  @Override
  public Making making() {
    return making;
  }

  @Override
  public void write(Object value, Sink out, Types types) throws Throwable {
    for (Layer layer : layers) {
      layer.write(value, out, types);
    }
    if (value instanceof Throwable) {
      LostFields.drop(value, out, types);
    }
  }

  @Override
  public @Nullable Object allocate(Source in) throws ReflectiveOperationException {
    return making == Making.BUILT ? null : constructor.newInstance();
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) throws Throwable {
    Object value = allocated == null ? constructor.newInstance() : allocated;
    for (Layer layer : layers) {
      layer.read(value, in);
    }
    if (value instanceof Throwable exception) {
      LostFields.report(exception, in);
    }
    return readResolve == null ? value : readResolve.invoke(value);
  }

  @Override
  public boolean canUpdate() {
    return Refills.covers(type)
        || (making != Making.BUILT && layers.stream().allMatch(Layer::canUpdate));
  }

  @Override
  public void update(Object target, Source in) throws Throwable {
    boolean listsElements =
        layers.stream().anyMatch(it -> it instanceof SerialLayer layer && layer.listsElements());
    if (Refills.covers(type) && (listsElements || !Refills.isContainer(type))) {
      Refills.refill(target, read(null, in));
      return;
    }
    if (type == HashMap.class) {
      int start = in.position();
      if (Refills.replaceValues((HashMap<?, ?>) target, (HashMap<?, ?>) read(null, in))) {
        return;
      }
      in.setPosition(start);
      in.skipToChild(0);
    }
    if (listsElements) {
      // A linked list's readObject appends to what is there.
      JdkMethods.clear(target);
    }
    read(target, in);
  }
}
