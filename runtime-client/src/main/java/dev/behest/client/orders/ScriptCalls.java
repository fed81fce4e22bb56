package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.code.TextArguments;
import dev.behest.client.values.Codec;
import dev.behest.hook.CallSite;
import dev.behest.protocol.JobId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** What a {@link Script} makes its orders with. Each fails alone. */
public final class ScriptCalls {
  /** One order. */
  public interface Call {
    boolean isDone();

    /** Waits, puts the files that it has written in their places, and throws what it threw. */
    @Nullable Object result() throws Throwable;

    /** {@code action} may run on any thread, and must not block. */
    void whenDone(Runnable action);

    /** Stops it: even if it has started, after {@link #keepApart}. Any thread may call this. */
    void cancel();
  }

  private final LocalOrder main;
  private final Set<Made> unsettled = new LinkedHashSet<>();

  ScriptCalls(LocalOrder main) {
    this.main = main;
  }

  /** About how many slots serve the job. */
  public int slots() {
    return main.job().runAhead().slots();
  }

  public JobId job() {
    return main.job().spec.id();
  }

  public Codec codec() {
    return main.job().codec();
  }

  /**
   * For a script that must always be free to act: it gives its slot up for good, and each order has
   * an attempt of its own.
   */
  public void keepApart() {
    requireNonNull(Strand.current()).releaseSlot();
    main.callsMustTravel = true;
  }

  /** Waits for something else than an order. The time does not count as the job's work. */
  public <T> T awaitNext(BlockingQueue<T> queue) {
    Strand strand = requireNonNull(Strand.current());
    if (queue.isEmpty()) {
      main.attempt.endBurst();
    }
    strand.meter.pause();
    try {
      return queue.take();
    } catch (InterruptedException e) {
      throw new Attempt.Abandoned();
    } finally {
      strand.meter.resume(strand.lane());
    }
  }

  /** Takes the key of a static procedure, and its arguments as {@code submit} does. */
  public Call call(String key, List<String> arguments) {
    return call(key, linked -> parse(linked, arguments));
  }

  /** Takes the key of any procedure, and its arguments as the job's own objects. */
  public Call call(String key, @Nullable Object[] arguments) {
    return call(key, _ -> arguments.clone());
  }

  private interface Values {
    @Nullable Object[] of(LinkedProcedure procedure) throws IOException;
  }

  private Call call(String key, Values arguments) {
    Made made = make(key, arguments);
    // It may have waited for a file of an earlier call, and got that call's failure.
    while (made.failure != null && unsettled.stream().anyMatch(Made::hasFailed)) {
      unsettled.stream().filter(Made::hasFailed).toList().forEach(Made::settle);
      made = make(key, arguments);
    }
    unsettled.add(made);
    return made;
  }

  private @Nullable Object[] parse(LinkedProcedure linked, List<String> arguments)
      throws IOException {
    @Nullable Object[] values =
        new TextArguments(linked.procedure, arguments, main.job().code().loader(), Path::of)
            .values();
    // No caller is there to make the directories that outputs are to go into.
    for (int index : linked.fileOuts) {
      Files.createDirectories(
          requireNonNull(Path.of(arguments.get(index)).toAbsolutePath().getParent()));
    }
    return values;
  }

  private Made make(String key, Values arguments) {
    LinkedProcedure linked = main.job().code().procedure(key);
    Made made = new Made();
    CallSite site =
        new CallSite(new StackTraceElement(Script.class.getName(), "run", null, -1), "", true);
    try {
      made.order = (LocalOrder) made.scope.order(linked.procedure, arguments.of(linked), site);
    } catch (Throwable e) {
      made.failure = e;
    }
    return made;
  }

  private final class Made implements Call {
    private final MethodScope scope =
        new MethodScope(requireNonNull(Strand.current()), main, false, null);
    private @Nullable LocalOrder order;
    private @Nullable Throwable failure;

    @Override
    public boolean isDone() {
      return order == null || order.isBound();
    }

    @Override
    public @Nullable Object result() throws Throwable {
      settle();
      if (failure != null) {
        throw failure;
      }
      return requireNonNull(order).await();
    }

    @Override
    public void whenDone(Runnable action) {
      if (order == null) {
        action.run();
      } else {
        order.whenBound(action);
      }
    }

    @Override
    public void cancel() {
      if (order != null && !order.isBound()) {
        order.withdraw();
      }
    }

    private boolean hasFailed() {
      return order != null && order.isBound() && order.binding() instanceof Failure;
    }

    private void settle() {
      try {
        scope.settle();
      } catch (Throwable e) {
        failure = e;
      }
      unsettled.remove(this);
    }
  }
}
