package dev.behest;

import static java.util.Objects.requireNonNullElse;

import dev.behest.hook.Index;
import dev.behest.hook.Procedure;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs procedures for an ordinary application or test, with no launcher. Each method of a generated
 * {@code FooOrders} class that takes one of these makes an order, and returns its future.
 *
 * {@snippet :
 * try (Behest behest = Behest.open()) {
 *   CompletableFuture<Long> answer = FibOrders.fib(behest, 40);
 *   System.out.println(answer.join());
 * }
 * }
 *
 * <p>The runtime has a JVM of its own, which ends with {@link #close} or with this one. An instance
 * is one job, and any number of threads may use it.
 */
public final class Behest implements AutoCloseable {
  private final UnpackedRuntime runtime;
  private final ClassLoader program;
  private final String job;

  private Behest(UnpackedRuntime runtime, ClassLoader program, List<String> options) {
    this.runtime = runtime;
    this.program = program;
    this.job = runtime.library.open(options, program);
  }

  /**
   * Starts a runtime for the classes of the current thread's context class loader. Without {@code
   * --server} it is its own server and client.
   *
   * @param options those of {@code behest run}, as in {@code open("--clients", "2", "-J-Xmx8g")}
   * @throws IllegalStateException if it cannot start, with the reason
   */
  public static Behest open(String... options) {
    ClassLoader program =
        requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
    UnpackedRuntime runtime = UnpackedRuntime.unpack();
    try {
      return new Behest(runtime, program, List.of(options));
    } catch (RuntimeException | Error e) {
      runtime.close();
      throw e;
    }
  }

  /** The same as {@code open("--server", server, "--key", keyFile.toString())}. */
  public static Behest connect(String server, Path keyFile) {
    return open("--server", server, "--key", keyFile.toString());
  }

  /**
   * Does what {@code behest run} does, with this JVM's class path and console, and returns the
   * program's exit code. Call it from another class than {@code main}.
   */
  public static int run(Class<?> main, String... arguments) {
    return run(List.of(), main, arguments);
  }

  /** The same, with options of {@code behest run}. */
  public static int run(List<String> options, Class<?> main, String... arguments) {
    try (UnpackedRuntime runtime = UnpackedRuntime.unpack()) {
      return runtime.library.run(options, main, List.of(arguments));
    }
  }

  /** The job's id, for commands such as {@code behest report}. */
  public String job() {
    return job;
  }

  /** Makes an order. This is for generated stubs, which give the future its type. */
  @SuppressWarnings("unchecked")
  public <T extends @Nullable Object> CompletableFuture<T> order(
      Class<? extends Index> stubs, Procedure procedure, @Nullable Object[] arguments) {
    if (!isProgram(stubs)) {
      throw new IllegalArgumentException(
          stubs.getName()
              + " is not on the class path that Behest was opened with. Open it on a thread whose"
              + " context class loader has that class, and outside any named module.");
    }
    return (CompletableFuture<T>) runtime.library.call(procedure, arguments);
  }

  private boolean isProgram(Class<?> type) {
    try {
      return !type.getModule().isNamed() && Class.forName(type.getName(), false, program) == type;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Cancels the orders that have not ended, and returns once the runtime has gone. */
  @Override
  public void close() {
    runtime.close();
  }
}
