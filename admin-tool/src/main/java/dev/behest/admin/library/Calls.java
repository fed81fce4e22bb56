package dev.behest.admin.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.client.values.Captured;
import dev.behest.client.values.Codec;
import dev.behest.client.values.Naming;
import dev.behest.hook.Procedure;
import dev.behest.protocol.OrderHeader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An application's calls that have yet to end. */
final class Calls {
  /**
   * One call.
   *
   * @param origin has the frames that made it
   * @param settled completes once its changes have been made, or never will be
   */
  private record Call(
      CompletableFuture<@Nullable Object> future,
      @Nullable Captured changeable,
      Throwable origin,
      CompletableFuture<Boolean> settled) {}

  private final Codec codec;
  private final Pipe pipe;

  // These are guarded by this, as is every reading or changing of the application's objects.
  private final Map<Long, Call> pending = new HashMap<>();
  private final IdentityHashMap<Object, Call> changing = new IdentityHashMap<>();
  private long made;
  private @Nullable String whyEnded;

  Calls(ClassLoader program, Pipe pipe) {
    this.codec = new Codec(program);
    this.pipe = pipe;
  }

  /** Waits for the earlier calls that change one of its arguments, as plain Java would have. */
  CompletableFuture<?> make(Procedure procedure, @Nullable Object[] arguments) {
    List<String> names = new ArrayList<>();
    boolean[] inOut = new boolean[arguments.length];
    BitSet changeable = new BitSet();
    for (int i = 0; i < arguments.length; i++) {
      Procedure.Parameter parameter = procedure.parameters().get(i);
      names.add("parameter " + parameter.name() + " of " + OrderHeader.nameOf(procedure.key()));
      inOut[i] = parameter.mode() != Procedure.Mode.IN && !Naming.covers(arguments[i]);
      changeable.set(i, inOut[i]);
    }
    List<byte[]> parts =
        new ArrayList<>(List.of(procedure.key().getBytes(UTF_8), changeable.toByteArray()));
    long number;
    Call call;
    while (true) {
      Call earlier;
      synchronized (this) {
        if (whyEnded != null) {
          throw new IllegalStateException(whyEnded);
        }
        Captured captured = codec.capture(arguments, names, inOut);
        earlier = earlierChanger(captured);
        if (earlier == null) {
          for (int i = 0; i < arguments.length; i++) {
            byte[] part = captured.part(i);
            parts.add(part != null ? part : codec.encode(arguments[i], names.get(i)));
          }
          number = ++made;
          call = register(number, changeable.isEmpty() ? null : captured);
          break;
        }
      }
      earlier.settled.join();
    }
    pipe.send(new Frame(Frame.Kind.CALL, number, parts));
    return call.future;
  }

  private @Nullable Call earlierChanger(Captured captured) {
    return changing.isEmpty()
        ? null
        : captured.objects().map(changing::get).filter(Objects::nonNull).findAny().orElse(null);
  }

  private Call register(long number, @Nullable Captured changeable) {
    Call call =
        new Call(new CompletableFuture<>(), changeable, new Throwable(), new CompletableFuture<>());
    pending.put(number, call);
    if (changeable != null) {
      changeable.changeable().forEach(object -> changing.put(object, call));
    }
    // A future that the application has ended, as by a time-out, needs its order no more.
    var _ =
        call.future.whenComplete(
            (_, _) -> {
              if (retire(number) != null) {
                pipe.send(new Frame(Frame.Kind.CANCEL, number, List.of()));
              }
            });
    return call;
  }

  private synchronized @Nullable Call retire(long number) {
    Call call = pending.remove(number);
    if (call != null) {
      if (call.changeable != null) {
        call.changeable.changeable().forEach(changing::remove);
      }
      call.settled.complete(true);
    }
    return call;
  }

  /** This runs the application's callbacks, so it may block. */
  void finish(Frame frame) {
    Call call;
    Object value = null;
    Throwable failure = null;
    synchronized (this) {
      call = retire(frame.call());
      if (call == null) {
        return;
      }
      try {
        byte[] changes = frame.parts().getLast();
        if (call.changeable != null && changes.length > 0) {
          call.changeable.apply(changes, Path::of);
        }
        value = codec.decode(frame.parts().getFirst());
        if (frame.kind() == Frame.Kind.THREW) {
          failure = withCaller((Throwable) requireNonNull(value), call.origin);
        }
      } catch (RuntimeException | Error e) {
        failure = e;
      }
    }
    if (failure == null) {
      call.future.complete(value);
    } else {
      call.future.completeExceptionally(failure);
    }
  }

  private static Throwable withCaller(Throwable failure, Throwable origin) {
    failure.setStackTrace(
        Stream.of(failure, origin)
            .flatMap(it -> Stream.of(it.getStackTrace()))
            .filter(frame -> !Surroundings.isLibrary(frame.getClassName()))
            .toArray(StackTraceElement[]::new));
    return failure;
  }

  /** Fails the calls that are pending, and refuses later ones. Only the first reason counts. */
  void end(String reason, Function<String, RuntimeException> failure) {
    List<Call> calls = new ArrayList<>();
    synchronized (this) {
      whyEnded = whyEnded == null ? reason : whyEnded;
      List.copyOf(pending.keySet()).forEach(number -> calls.add(requireNonNull(retire(number))));
    }
    calls.forEach(call -> call.future.completeExceptionally(failure.apply(reason)));
  }
}
