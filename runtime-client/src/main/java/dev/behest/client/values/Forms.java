package dev.behest.client.values;

import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Hashtable;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Chooses each class's {@link Form}, or refuses it. */
final class Forms extends ClassValue<Form> {
  private static final Forms BY_CLASS = new Forms();

  private Forms() {}

  static Form of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  @Override
  protected Form computeValue(Class<?> type) {
    if (type.isArray()) {
      Class<?> element = type.getComponentType();
      return element.isPrimitive() ? new PrimitiveArrayForm(element) : new ArrayForm(element);
    }
    if (type.isRecord()) {
      return new RecordForm(type);
    }
    if (type.isHidden()) {
      return LambdaForm.INSTANCE;
    }
    if (SplittableForm.covers(type)) {
      return new SplittableForm();
    }
    refuseResources(type);
    if (Types.isJdk(type)) {
      Form special = jdkForm(type);
      if (special != null) {
        return special;
      }
    }
    ObjectForm fields = new ObjectForm(type);
    MethodHandle writeReplace = SerialHooks.writeReplace(type);
    return writeReplace == null ? fields : new ReplacedForm(type, writeReplace, fields);
  }

  private static @Nullable Form jdkForm(Class<?> type) {
    if (KryoForm.covers(type)) {
      return new KryoForm(type);
    }
    if (ViewForm.covers(type)) {
      return new ViewForm(type);
    }
    if (type == ConcurrentHashMap.class || type == Hashtable.class) {
      return new SizedMapForm(type);
    }
    return HolderForm.of(type);
  }

  private static void refuseResources(Class<?> type) {
    if (isAny(type, Path.class, File.class)) {
      throw new Refusal(
          "only the platform's own files travel. Copy it to one, or pass its content.");
    }
    if (isAny(type, Thread.class, ThreadLocal.class, ClassLoader.class)
        || isAny(type, InputStream.class, OutputStream.class, Reader.class, Writer.class)
        || (Types.isJdk(type) && isAny(type, AutoCloseable.class, Executor.class))) {
      throw new Refusal(
          "it belongs to one process. Make it inside the procedure, or mark its field transient.");
    }
    if (Proxy.isProxyClass(type)) {
      throw new Refusal("a proxy's class exists in one process only. Use an ordinary class.");
    }
    if (Types.isJdk(type) && isAny(type, RandomGenerator.class) && !isAny(type, Random.class)) {
      throw new Refusal("the JDK hides its state. Pass a seed, or a java.util.Random.");
    }
  }

  static boolean isAny(Class<?> type, Class<?>... supertypes) {
    for (Class<?> supertype : supertypes) {
      if (supertype.isAssignableFrom(type)) {
        return true;
      }
    }
    return false;
  }
}
