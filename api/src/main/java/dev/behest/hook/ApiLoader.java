package dev.behest.hook;

import dev.behest.Order;
import java.util.Set;

/** Has the JDK and Behest's api and nothing else: all that a program and the runtime share. */
public final class ApiLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  public static final ClassLoader INSTANCE = new ApiLoader();

  private static final Set<String> PACKAGES =
      Set.of(Order.class.getPackageName(), Hooks.class.getPackageName());

  private ApiLoader() {
    super(getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!PACKAGES.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))) {
      throw new ClassNotFoundException(name);
    }
    return Class.forName(name, false, Order.class.getClassLoader());
  }
}
