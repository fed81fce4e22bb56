package dev.behest.hook;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.sql.Driver;
import java.util.Collections;
import java.util.Enumeration;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Under plain {@code java} the system class loader has the program. Here it has Behest, so the
 * weaver sends a job's calls to these methods, which put the job's loader in its place.
 */
public final class SystemLoader {
  private static final Set<ClassLoader> WITH_DRIVERS =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private SystemLoader() {}

  public static ClassLoader getSystemClassLoader() {
    return StackWalker.getInstance(
            Set.of(
                StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES))
        .walk(
            frames ->
                frames
                    .map(frame -> frame.getDeclaringClass().getClassLoader())
                    .filter(
                        loader -> loader != null && ApiLoader.INSTANCE.equals(loader.getParent()))
                    .findFirst())
        .orElseGet(ClassLoader::getSystemClassLoader);
  }

  public static @Nullable URL getSystemResource(String name) {
    return getSystemClassLoader().getResource(name);
  }

  public static Enumeration<URL> getSystemResources(String name) throws IOException {
    return getSystemClassLoader().getResources(name);
  }

  public static @Nullable InputStream getSystemResourceAsStream(String name) {
    return getSystemClassLoader().getResourceAsStream(name);
  }

  /** The threads of the common pool have the system's. */
  public static @Nullable ClassLoader getContextClassLoader(Thread thread) {
    ClassLoader loader = thread.getContextClassLoader();
    return ClassLoader.getSystemClassLoader().equals(loader) ? getSystemClassLoader() : loader;
  }

  public static <S> ServiceLoader<S> load(Class<S> service) {
    ClassLoader loader = getContextClassLoader(Thread.currentThread());
    return ServiceLoader.load(service, loader != null ? loader : getSystemClassLoader());
  }

  /**
   * {@code DriverManager} looks for drivers once in a JVM, so it would find only the first job's.
   */
  public static void findDrivers() {
    ClassLoader loader = getSystemClassLoader();
    if (!WITH_DRIVERS.contains(loader)) {
      try {
        // Each registers itself as it is initialized.
        ServiceLoader.load(Driver.class, loader).forEach(_ -> {});
      } catch (ServiceConfigurationError e) {
        // DriverManager stops at a broken driver too, without a word.
      }
      WITH_DRIVERS.add(loader);
    }
  }
}
