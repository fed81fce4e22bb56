package dev.behest.hook;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The runtime's side of {@code Behest}. An instance is opened, or run, once. */
public interface Library extends AutoCloseable {
  /** The resource that holds the runtime's files. */
  String RUNTIME = "dev/behest/runtime.zip";

  /** Returns the job's id. */
  String open(List<String> options, ClassLoader program);

  /** Returns the exit code. */
  int run(List<String> options, Class<?> main, List<String> arguments);

  CompletableFuture<?> call(Procedure procedure, @Nullable Object[] arguments);

  @Override
  void close();
}
