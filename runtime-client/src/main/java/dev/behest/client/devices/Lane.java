package dev.behest.client.devices;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;

/** A platform thread that does tasks in turn. It starts with the first. */
final class Lane {
  private final ExecutorService executor;

  Lane(String name) {
    executor = Executors.newSingleThreadExecutor(task -> newThread(name, task));
  }

  /** The thread is made by a job's thread, and must inherit nothing that keeps the job alive. */
  private static Thread newThread(String name, Runnable task) {
    Thread thread =
        Thread.ofPlatform()
            .name(name)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(task);
    thread.setContextClassLoader(Lane.class.getClassLoader());
    return thread;
  }

  /** Waits for a task. An interrupt stays pending. */
  <T> T call(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, executor).join();
    } catch (RejectedExecutionException e) {
      throw new DeviceException("the client is closing", e);
    } catch (CompletionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      String message = cause instanceof DeviceException ? cause.getMessage() : cause.toString();
      throw new DeviceException(String.valueOf(message), cause);
    }
  }

  /** Does a task later, unless the lane is closed. */
  void post(Runnable task) {
    try {
      executor.execute(task);
    } catch (RejectedExecutionException e) {
      // Closed: nobody is left to want the result.
    }
  }

  /** Waits for the tasks that it has taken. */
  void close() {
    executor.close();
  }
}
