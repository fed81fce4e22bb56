package dev.behest.admin.library;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.home.Installation;
import dev.behest.client.orders.Script;
import dev.behest.client.orders.ScriptCalls;
import dev.behest.client.values.Codec;
import dev.behest.client.values.Naming;
import dev.behest.client.values.Opened;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Printed;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The application that has started this runtime: its settings, its console and its calls. */
public final class Application implements Script {
  /** How long the job has to end by itself, once the application has gone. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private static final ThreadFactory THREADS =
      Thread.ofPlatform().name("behest-application").daemon().factory();

  private final Pipe pipe;
  private final Path directory;
  private final JobSpec.Defaults settings;
  private final List<String> main;
  private final BlockingQueue<Consumer<ScriptCalls>> errands = new LinkedBlockingQueue<>();

  private final Map<Long, ScriptCalls.Call> pending = new ConcurrentHashMap<>();

  /** Belongs to the main order's thread. */
  private boolean hasGone;

  /** From now on this process ends with the application. */
  public Application() throws IOException {
    directory = Installation.root();
    pipe = new Pipe(SocketChannel.open(Pipe.addressIn(directory)), THREADS);
    settings = Surroundings.decode(expectFrame());
    main = expectFrame().texts();
    THREADS.newThread(this::follow).start();
  }

  private Frame expectFrame() {
    Frame frame = pipe.receive();
    if (frame == null) {
      throw new RefusedException("The application has gone.");
    }
    return frame;
  }

  /** The main class and its arguments, or nothing if it will make calls. */
  public List<String> main() {
    return main;
  }

  public JobSpec.Defaults settings() {
    return settings;
  }

  public void show(Printed printed) {
    Frame.Kind kind = printed.error() ? Frame.Kind.ERR : Frame.Kind.OUT;
    pipe.send(new Frame(kind, 0, List.of(printed.bytes())));
  }

  private void follow() {
    Frame next = pipe.receive();
    for (; next != null && next.kind() != Frame.Kind.CLOSING; next = pipe.receive()) {
      Frame frame = next;
      if (frame.kind() == Frame.Kind.CANCEL) {
        // The main order's thread may be waiting for a file of that call, or not have made it yet.
        cancel(frame.call());
        errands.add(_ -> cancel(frame.call()));
      } else {
        errands.add(calls -> obey(frame, calls));
      }
    }
    if (next == null) {
      clearUpAtExit();
    }
    errands.add(_ -> hasGone = true);
    LockSupport.parkNanos(main.isEmpty() ? PATIENCE.toNanos() : 0);
    System.exit(1);
  }

  /** The application was killed, and has left the runtime's files. They are needed to the last. */
  private void clearUpAtExit() {
    try (Stream<Path> files = Files.walk(directory)) {
      files.forEach(file -> file.toFile().deleteOnExit());
    } catch (IOException | UncheckedIOException | IllegalStateException e) {
      // They have gone, or this process is already exiting.
    }
  }

  @Override
  public int run(ScriptCalls calls) {
    calls.keepApart();
    pipe.send(Frame.ofTexts(Frame.Kind.READY, List.of(calls.job().toString())));
    while (!hasGone) {
      calls.awaitNext(errands).accept(calls);
    }
    pending.values().forEach(ScriptCalls.Call::cancel);
    return 0;
  }

  private void cancel(long number) {
    ScriptCalls.Call call = pending.get(number);
    if (call != null) {
      call.cancel();
    }
  }

  private void obey(Frame frame, ScriptCalls calls) {
    try {
      start(frame, calls);
    } catch (RuntimeException | Error e) {
      answer(frame.call(), Frame.Kind.THREW, e, null, calls.codec());
    }
  }

  private void start(Frame frame, ScriptCalls calls) {
    byte[][] parts = frame.parts().subList(2, frame.parts().size()).toArray(byte[][]::new);
    BitSet changeable = BitSet.valueOf(frame.parts().get(1));
    boolean[] inOut = new boolean[parts.length];
    changeable.stream().forEach(index -> inOut[index] = true);
    Opened arguments = calls.codec().open(parts, new Object[0], inOut);
    ScriptCalls.Call call = calls.call(frame.text(0), arguments.values());
    long number = frame.call();
    Opened changed = changeable.isEmpty() ? null : arguments;
    pending.put(number, call);
    call.whenDone(() -> errands.add(_ -> finish(number, changed, calls.codec())));
  }

  private void finish(long number, @Nullable Opened changed, Codec codec) {
    try {
      Object result = requireNonNull(pending.remove(number)).result();
      answer(number, Frame.Kind.RETURNED, result, changed, codec);
    } catch (Throwable failure) {
      try {
        answer(number, Frame.Kind.THREW, failure, changed, codec);
      } catch (RuntimeException | Error cannotTravel) {
        answer(number, Frame.Kind.THREW, cannotTravel, null, codec);
      }
    }
  }

  private void answer(
      long number, Frame.Kind kind, @Nullable Object value, @Nullable Opened changed, Codec codec) {
    byte[] changes = changed == null ? new byte[0] : changed.changes(Naming.PLAIN);
    pipe.send(new Frame(kind, number, List.of(codec.encode(value, "the result"), changes)));
  }
}
