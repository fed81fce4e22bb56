package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One class's serial form: the way into the JDK's classes, and a library's own if it has one. */
final class SerialLayer implements Layer {
  /** Besides collections, the JDK classes whose {@code readObject} replaces all of their state. */
  private static final Set<String> REREADABLE =
      Set.of(
          "java.lang.StringBuffer",
          "java.lang.StringBuilder",
          "java.lang.Throwable",
          "java.util.BitSet",
          "java.util.Calendar",
          "java.util.GregorianCalendar",
          "java.util.Random",
          "java.util.concurrent.atomic.AtomicReferenceArray");

  final Class<?> type;
  final ObjectStreamClass descriptor;
  final ObjectStreamField[] fields;
  private final @Nullable MethodHandle writeObject;
  private final @Nullable MethodHandle readObject;
  private final @Nullable MethodHandle defaultWrite;
  private final @Nullable MethodHandle defaultRead;

  /** What a library's {@code readObject} expects to find zero. */
  private final Field[] transients;

  SerialLayer(Class<?> type) {
    this.type = type;
    descriptor = ObjectStreamClass.lookup(type);
    fields = descriptor.getFields();
    writeObject = SerialHooks.writeObject(type);
    readObject = SerialHooks.readObject(type);
    defaultWrite = SerialHooks.defaultWriteObject(type);
    defaultRead = SerialHooks.defaultReadObject(type);
    transients =
        Types.isJdk(type) || readObject == null
            ? new Field[0]
            : FieldLayer.instanceFields(type, true);
    AccessibleObject.setAccessible(transients, true);
  }

  @Override
  public void write(Object value, Sink out, Types types) throws Throwable {
    // The reader is told where the layer ends, since readObject need not read all of it.
    int frame = out.position();
    out.writeLong(0);
    if (HashOrder.applies(type, value)) {
      TableLayout.write(value, out);
    }
    SerialOutput stream = new SerialOutput(this, value, out, types);
    if (writeObject == null) {
      writeFields(value, stream);
    } else {
      writeObject.invoke(value, (ObjectOutputStream) stream);
    }
    out.patchInt(frame, out.position() - frame);
    out.patchInt(frame + Integer.BYTES, out.children.size());
  }

  @Override
  public void read(Object target, Source in) throws Throwable {
    int end = in.position() + in.readInt();
    int endChild = in.readInt();
    for (Field field : transients) {
      field.set(target, Array.get(Array.newInstance(field.getType(), 1), 0));
    }
    if (HashOrder.applies(type, target)) {
      HashOrder.read(this, target, in);
    } else {
      readSerialForm(target, in);
    }
    in.setPosition(end);
    in.skipToChild(endChild);
  }

  void readSerialForm(Object target, Source in) throws Throwable {
    SerialInput stream = new SerialInput(this, target, in);
    if (readObject == null) {
      readFields(target, stream);
    } else {
      readObject.invoke(target, (ObjectInputStream) stream);
    }
  }

  void writeFields(Object value, ObjectOutputStream stream) throws Throwable {
    if (fields.length > 0) {
      requireNonNull(defaultWrite, "no default serial form").invoke(value, stream);
    }
  }

  void readFields(Object target, ObjectInputStream stream) throws Throwable {
    if (fields.length > 0) {
      requireNonNull(defaultRead, "no default serial form").invoke(target, stream);
    }
  }

  /**
   * Returns a form if the field is a JDK class's private array of primitives. That counts as the
   * object's own state, so that the object is updated whenever the array changes.
   */
  @Nullable PrimitiveArrayForm ownArray(ObjectStreamField field) {
    String signature = field.getTypeString();
    return Types.isJdk(type) && signature != null && signature.length() == 2
        ? new PrimitiveArrayForm(field.getType().getComponentType())
        : null;
  }

  /** Whether this is a collection of the JDK that is made anew from a list of its elements. */
  boolean listsElements() {
    return Types.isJdk(type)
        && Refills.isContainer(type)
        && type != ArrayBlockingQueue.class // Its fields are its whole state.
        && writeObject != null
        && readObject != null;
  }

  @Override
  public boolean onlyAssigns() {
    return readObject == null;
  }

  @Override
  public boolean canUpdate() {
    return readObject == null
        || !Types.isJdk(type)
        || Refills.isContainer(type)
        || REREADABLE.contains(type.getName());
  }
}
