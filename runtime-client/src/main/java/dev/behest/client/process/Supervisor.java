package dev.behest.client.process;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one worker running. Java cannot stop a spinning thread or survive {@code halt}, so a worker
 * has to be replaceable. The worker leaves when its standard input closes, which also happens when
 * this process is killed.
 */
public final class Supervisor {
  private static final Duration LEAVE_TIME = Duration.ofSeconds(6);

  /** Ctrl-C reaches both processes, and this gives the supervisor time to notice. */
  private static final Duration RESTART_PAUSE = Duration.ofMillis(200);

  /** A higher exit status tells of a signal. */
  private static final int LAST_OWN_STATUS = 128;

  private final WorkerOptions options;
  private final List<String> jvmOptions;
  private final Consumer<String> notes;
  private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();
  private @Nullable Process worker;

  public Supervisor(WorkerOptions options, List<String> jvmOptions, Consumer<String> notes) {
    this.options = options;
    this.jvmOptions = jvmOptions;
    this.notes = notes;
  }

  /** Returns true once stopped, or false if a worker could not start. That has said why. */
  public boolean run() throws IOException {
    for (Process next = start(false); next != null; next = start(true)) {
      boolean started = relayOutput(next.getInputStream());
      int status = next.onExit().join().exitValue();
      if (stopping
          .copy()
          .completeOnTimeout(false, RESTART_PAUSE.toMillis(), TimeUnit.MILLISECONDS)
          .join()) {
        break;
      }
      // One that is killed as it starts has found nothing wrong.
      if (!started && status <= LAST_OWN_STATUS) {
        return false;
      }
      notes.accept(
          "The worker of %s ended with status %d. Starting another."
              .formatted(options.name(), status));
    }
    return true;
  }

  /** Has the worker leave. The result completes when it has gone. */
  public synchronized CompletableFuture<?> stop() {
    stopping.complete(true);
    Process last = worker;
    if (last == null) {
      return stopping;
    }
    try {
      last.getOutputStream().close();
    } catch (IOException e) {
      // It has gone already.
    }
    return last.onExit()
        .completeOnTimeout(last, LEAVE_TIME.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(Process::destroyForcibly);
  }

  private synchronized @Nullable Process start(boolean isReplacement) throws IOException {
    if (stopping.isDone()) {
      return null;
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
    command.add(Boolean.toString(isReplacement));
    command.addAll(options.toArguments());
    worker = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    return worker;
  }

  /** Returns whether the worker said that it had started. Before that, its output is the JVM's. */
  private boolean relayOutput(InputStream output) throws IOException {
    InputStream in = new BufferedInputStream(output);
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      line.write(next);
      if (next == '\n') {
        String text = line.toString(Charset.defaultCharset()).strip();
        line.reset();
        if (text.equals(Worker.STARTED)) {
          // An order's child process may keep the pipe open after the worker has gone.
          Thread.ofPlatform().name("behest-relay").daemon().start(() -> copy(in));
          return true;
        }
        notes.accept(text);
      }
    }
    return false;
  }

  private static void copy(InputStream in) {
    try (in) {
      in.transferTo(new FileOutputStream(FileDescriptor.out));
    } catch (IOException e) {
      // The worker has gone, or nobody reads this process's output.
    }
  }
}
