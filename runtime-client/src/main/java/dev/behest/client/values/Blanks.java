package dev.behest.client.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Makes objects without running any of the program's code. */
public final class Blanks {
  private static final ClassValue<Constructor<?>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return SerialHooks.bareConstructor(type);
        }
      };

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                fields.add(field);
              }
            }
          }
          return List.copyOf(fields);
        }
      };

  private Blanks() {}

  /**
   * Whether it is an ordinary class of the job's, with no class of the JDK's but Object above it.
   */
  public static boolean canMake(Class<?> type) {
    Class<?> base = type;
    while (base != null && !Types.isJdk(base)) {
      base = base.getSuperclass();
    }
    return base == Object.class && !type.isHidden();
  }

  /** An object whose fields are all zero. */
  public static Object of(Class<?> type) throws ReflectiveOperationException {
    return CONSTRUCTORS.get(type).newInstance();
  }

  /** Only where {@code java.util} is open. */
  public static SplittableRandom copyOf(SplittableRandom original)
      throws ReflectiveOperationException {
    return ((SplittableForm) Forms.of(SplittableRandom.class)).copyOf(original);
  }

  /** The instance fields, inherited ones too, that reflection may use. */
  public static List<Field> fieldsOf(Class<?> type) {
    return FIELDS.get(type);
  }

  /** A lambda that encodes just as one made by the instruction would. */
  public static Object lambda(
      Class<?> capturingClass, InvokeDynamicInsnNode made, @Nullable Object[] captures)
      throws Throwable {
    Handle body = (Handle) made.bsmArgs[1];
    return new LambdaSite(
            capturingClass,
            made.name,
            made.desc,
            ((Type) made.bsmArgs[0]).getDescriptor(),
            ((Type) made.bsmArgs[2]).getDescriptor(),
            body.getTag(),
            Class.forName(
                body.getOwner().replace('/', '.'), false, capturingClass.getClassLoader()),
            body.getName(),
            body.getDesc())
        .factory()
        .invokeWithArguments(captures);
  }
}
