package dev.behest.hook;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which method each of a job's lambdas runs, which the JDK does not tell. The weaver puts
 * {@link #link} in the place of {@link LambdaMetafactory#metafactory}; the lambda is the same.
 */
public final class Lambdas {
  /**
   * The arguments that a lambda's class was made from.
   *
   * @param entry the method that it calls first: the implementation, or one on the way there
   */
  public record Site(
      Class<?> capturingClass,
      String interfaceMethod,
      MethodType factoryType,
      MethodType interfaceMethodType,
      MethodHandleInfo implementation,
      MethodType dynamicMethodType,
      MethodHandleInfo entry) {}

  private static final ClassValue<AtomicReference<@Nullable Site>> SITES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable Site> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private Lambdas() {}

  public static CallSite link(
      MethodHandles.Lookup caller,
      String interfaceMethod,
      MethodType factoryType,
      MethodType interfaceMethodType,
      MethodHandle implementation,
      MethodType dynamicMethodType)
      throws Throwable {
    return linkVia(
        caller,
        interfaceMethod,
        factoryType,
        interfaceMethodType,
        implementation,
        dynamicMethodType,
        implementation);
  }

  /** Links a reference to a procedure so that it calls {@code via}, which makes an order of it. */
  public static CallSite linkVia(
      MethodHandles.Lookup caller,
      String interfaceMethod,
      MethodType factoryType,
      MethodType interfaceMethodType,
      MethodHandle implementation,
      MethodType dynamicMethodType,
      MethodHandle via)
      throws Throwable {
    CallSite factory =
        LambdaMetafactory.metafactory(
            caller, interfaceMethod, factoryType, interfaceMethodType, via, dynamicMethodType);
    // Only an instance reveals the class. Its constructor does nothing but store the captures.
    List<@Nullable Object> zeros = new ArrayList<>();
    for (Class<?> type : factoryType.parameterList()) {
      zeros.add(Array.get(Array.newInstance(type, 1), 0));
    }
    SITES
        .get(factory.getTarget().invokeWithArguments(zeros).getClass())
        .set(
            new Site(
                caller.lookupClass(),
                interfaceMethod,
                factoryType,
                interfaceMethodType,
                caller.revealDirect(implementation),
                dynamicMethodType,
                caller.revealDirect(via)));
    return factory;
  }

  /**
   * Returns null unless {@code type} is the class of a lambda or method reference in woven code.
   */
  public static @Nullable Site siteOf(Class<?> type) {
    return SITES.get(type).get();
  }

  /** Returns what {@code lambda} captured, in the order of its site's factory type. */
  public static @Nullable Object[] captures(Object lambda, Site site) {
    List<Field> fields = captureFields(lambda.getClass(), site);
    @Nullable Object[] captures = new Object[fields.size()];
    try {
      for (int i = 0; i < captures.length; i++) {
        captures[i] = fields.get(i).get(lambda);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read what a lambda has captured", e);
    }
    return captures;
  }

  /** Returns the fields in which a lambda's class holds those, ready to be read. */
  public static List<Field> captureFields(Class<?> type, Site site) {
    List<Field> fields = new ArrayList<>();
    try {
      for (int i = 1; i <= site.factoryType().parameterCount(); i++) {
        fields.add(type.getDeclaredField("arg$" + i));
        fields.getLast().setAccessible(true);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK lays lambdas out in an unknown way", e);
    }
    return fields;
  }
}
