package dev.behest.client.values;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Names a job's classes in bytes. Names alone are the same in every JVM. */
final class Types {
  final Tally tally;

  private final ClassLoader jobLoader;
  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();

  Types(ClassLoader jobLoader, Tally tally) {
    this.tally = tally;
    this.jobLoader = jobLoader;
  }

  /** Returns a name that {@link #named} is sure to turn back into this class. */
  String nameOf(Class<?> type) {
    if (named(type.getName()) != type) {
      throw notTheJobs(type.getName(), null);
    }
    return type.getName();
  }

  Class<?> named(String name) {
    Class<?> type = byName.get(name);
    if (type == null) {
      type = load(name);
      byName.put(name, type);
    }
    return type;
  }

  private Class<?> load(String name) {
    Class<?> primitive = Class.forPrimitiveName(name);
    if (primitive != null) {
      return primitive;
    }
    try {
      return Class.forName(name, false, jobLoader);
    } catch (ClassNotFoundException notInJob) {
      // An order may fail with one of the runtime's own exceptions, which the job cannot see.
      try {
        Class<?> own = Class.forName(name, false, Types.class.getClassLoader());
        if (Throwable.class.isAssignableFrom(own)) {
          return own;
        }
      } catch (ClassNotFoundException notInRuntime) {
        notInJob.addSuppressed(notInRuntime);
      }
      throw notTheJobs(name, notInJob);
    }
  }

  /** The job's classes are all in an unnamed module, and so open to reflection. */
  static boolean isJdk(Class<?> type) {
    return type.getModule().isNamed();
  }

  /** Whether reflection may enter a JDK class, which takes an option on this JVM's command line. */
  static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), Types.class.getModule());
  }

  private static Refusal notTheJobs(String name, @Nullable Throwable cause) {
    return new Refusal(
        name + " is not in the job's code or the JDK. Use a class that the job's jars hold.",
        cause);
  }
}
