package dev.behest.admin.library;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.Relaunch;
import dev.behest.hook.Library;
import dev.behest.hook.Procedure;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * An application's runtime, in a JVM of its own. RMI leaves threads and a serialization filter that
 * cannot be undone, and a job needs JVM options that an application has not.
 */
public final class RuntimeProcess implements Library {
  /** Longer than a run takes to leave its server and stop its clients. */
  private static final Duration EXIT_TIME = Duration.ofSeconds(20);

  private static final Duration POLL = Duration.ofMillis(5);

  private final Path directory;
  private final Threads threads = new Threads();
  private final ExecutorService callbacks = Executors.newCachedThreadPool(threads);
  private final Notes notes = new Notes();
  private final CompletableFuture<Optional<String>> job = new CompletableFuture<>();
  private volatile @Nullable Process process;
  private volatile @Nullable Pipe pipe;
  private volatile @Nullable Calls calls;

  /** {@code directory} is private, and holds the runtime's files. */
  public RuntimeProcess(Path directory) {
    this.directory = directory;
  }

  @Override
  public String open(List<String> options, ClassLoader program) {
    List<String> all = new ArrayList<>(options);
    all.addFirst("--caller=" + Surroundings.caller());
    start(all, program, List.of(), ProcessBuilder.Redirect.PIPE);
    Optional<String> id = job.join();
    if (id.isEmpty()) {
      close();
      throw new IllegalStateException("Behest could not start. " + notes.held());
    }
    notes.release();
    return id.get();
  }

  @Override
  public int run(List<String> options, Class<?> main, List<String> arguments) {
    List<String> entry = new ArrayList<>(List.of(main.getName()));
    entry.addAll(arguments);
    notes.release();
    try {
      int exitCode =
          start(options, main.getClassLoader(), entry, ProcessBuilder.Redirect.INHERIT).waitFor();
      // A main is never ready for calls, so this waits for the last of its output.
      job.join();
      return exitCode;
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  @Override
  public CompletableFuture<?> call(Procedure procedure, @Nullable Object[] arguments) {
    return requireNonNull(calls).make(procedure, arguments);
  }

  private Process start(
      List<String> options,
      ClassLoader program,
      List<String> entry,
      ProcessBuilder.Redirect input) {
    List<String> arguments = new ArrayList<>(List.of("library"));
    arguments.add("--classpath=" + Surroundings.classPath(program));
    arguments.addAll(options);
    try (ServerSocketChannel door = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      door.bind(Pipe.addressIn(directory)).configureBlocking(false);
      Process started =
          Relaunch.command(Surroundings.jvmOptions(), arguments, directory.resolve("arguments"))
              .redirectInput(input)
              .start();
      process = started;
      started.getOutputStream().close();
      threads.start(() -> relay(started.getInputStream(), false));
      threads.start(() -> relay(started.getErrorStream(), true));
      SocketChannel channel = door.accept();
      while (channel == null && !started.waitFor(POLL)) {
        channel = door.accept();
      }
      if (channel == null) {
        job.complete(Optional.empty());
      } else {
        Pipe opened = new Pipe(channel, threads);
        attach(opened, program, started);
        opened.send(Surroundings.encode());
        opened.send(Frame.ofTexts(Frame.Kind.MAIN, entry));
      }
      return started;
    } catch (IOException e) {
      throw new IllegalStateException("Behest could not start: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static IllegalStateException interrupted() {
    Thread.currentThread().interrupt();
    return new IllegalStateException("Behest was stopped by an interrupt.");
  }

  private void attach(Pipe opened, ClassLoader program, Process started) {
    Calls own = new Calls(program, opened);
    pipe = opened;
    calls = own;
    threads.start(
        () -> {
          String reason = "Behest's runtime has ended";
          try {
            for (Frame frame = opened.receive(); frame != null; frame = opened.receive()) {
              dispatch(frame, own);
            }
            reason += awaitExit(started) ? " with exit code " + started.exitValue() : "";
          } catch (RuntimeException | Error e) {
            reason = "Behest's runtime could not be heard: " + e;
          } finally {
            job.complete(Optional.empty());
            own.end(reason + ".", IllegalStateException::new);
          }
        });
  }

  private void dispatch(Frame frame, Calls own) {
    switch (frame.kind()) {
      case READY -> job.complete(Optional.of(frame.text(0)));
      case OUT, ERR -> notes.write(frame.parts().getFirst(), frame.kind() == Frame.Kind.ERR);
      default -> callbacks.execute(() -> own.finish(frame));
    }
  }

  private void relay(InputStream from, boolean isError) {
    byte[] buffer = new byte[8192];
    try (from) {
      for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
        notes.write(Arrays.copyOf(buffer, length), isError);
      }
    } catch (IOException e) {
      // The process has gone.
    }
  }

  /** An interrupt must not leave a process behind, so it is kept for later. */
  private static boolean awaitExit(Process process) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      return process.waitFor(EXIT_TIME);
    } catch (InterruptedException e) {
      wasInterrupted = true;
      return false;
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    Calls own = calls;
    Pipe opened = pipe;
    Process started = process;
    if (own != null && opened != null) {
      own.end("Behest was closed.", CancellationException::new);
      opened.hangUp();
    }
    if (started != null && (opened == null || !awaitExit(started))) {
      started.descendants().forEach(ProcessHandle::destroyForcibly);
      started.toHandle().destroyForcibly();
      awaitExit(started);
    }
    callbacks.shutdown();
    if (opened != null) {
      opened.stopWriting();
    }
    threads.await();
    if (opened != null) {
      opened.close();
    }
  }
}
