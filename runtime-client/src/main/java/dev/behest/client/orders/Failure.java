package dev.behest.client.orders;

import dev.behest.hook.CallSite;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An order's exception, on its way to a caller. Each time that it is thrown it gets the stack trace
 * that it would have had under plain {@code java}: its own frames, the calls, and the waiter's.
 */
final class Failure {
  private final Thrown thrown;
  private final List<StackTraceElement> calls;
  private volatile boolean wasThrown;

  private Failure(Thrown thrown, List<StackTraceElement> calls) {
    this.thrown = thrown;
    this.calls = calls;
  }

  static Failure of(Throwable exception) {
    return new Failure(new Thrown(() -> exception, null), List.of());
  }

  /** Decoding is left to the waiter, as it may fetch data and run the job's initializers. */
  static Failure of(Outcome.Failed failed, Job job) {
    return new Failure(new Thrown(() -> decode(failed, job), failed.text()), List.of());
  }

  private static Throwable decode(Outcome.Failed failed, Job job) {
    Payload payload = failed.exception();
    return payload != null && Encoded.thaw(new Encoded(payload), job) instanceof Throwable exception
        ? exception
        : new OrderFailedException(failed.text());
  }

  /** The same exception, one call further out. */
  Failure calledAt(@Nullable CallSite site) {
    List<StackTraceElement> more = calls;
    if (site != null
        && !StackTraces.isBehests(site.frame())
        && calls.size() < StackTraces.MAX_FRAMES) {
      more = new ArrayList<>(calls);
      more.add(site.frame());
    }
    return new Failure(thrown, more);
  }

  /** These two are for a failure that has been raised. */
  @SuppressWarnings("ReferenceEquality")
  boolean isOf(Throwable exception) {
    return thrown.loaded == exception;
  }

  /** Whether its trace has no room for more frames, so that unwinding further need not touch it. */
  boolean isFull() {
    return thrown.ownFrames.size() >= StackTraces.MAX_FRAMES;
  }

  boolean wasThrown() {
    return wasThrown;
  }

  /** The exception, with the frames up to the last call that it has passed. */
  Throwable exception() {
    return thrown.withFrames(calls, false);
  }

  /** For the records. It never decodes, so any thread may ask. */
  String text() {
    return thrown.text();
  }

  /** Throws the exception, checked or not. The return type lets a caller write {@code throw}. */
  RuntimeException raise() {
    wasThrown = true;
    Throwable exception = thrown.withFrames(calls, true);
    Strand strand = Strand.current();
    if (strand != null) {
      strand.lastRaised = this;
    }
    return Failure.<RuntimeException>throwAs(exception);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <X extends Throwable> X throwAs(Throwable exception) throws X {
    throw (X) exception;
  }

  /** The exception object, with the frames that it had when it left its order. */
  private static final class Thrown {
    private final Supplier<Throwable> source;
    private final @Nullable String remoteText;
    private @Nullable Throwable loaded;
    private List<StackTraceElement> ownFrames = List.of();

    Thrown(Supplier<Throwable> source, @Nullable String remoteText) {
      this.source = source;
      this.remoteText = remoteText;
    }

    synchronized String text() {
      return remoteText != null ? remoteText : StackTraces.text(load());
    }

    private Throwable load() {
      if (loaded == null) {
        loaded = StackTraces.trim(source.get());
        ownFrames = List.of(loaded.getStackTrace());
      }
      return loaded;
    }

    synchronized Throwable withFrames(List<StackTraceElement> calls, boolean andWaiter) {
      Throwable exception = load();
      if (ownFrames.size() < StackTraces.MAX_FRAMES) {
        List<StackTraceElement> frames = new ArrayList<>(ownFrames);
        frames.addAll(calls);
        if (andWaiter) {
          frames.addAll(StackTraces.waiter(calls.isEmpty() ? null : calls.getLast()));
        }
        exception.setStackTrace(frames.toArray(StackTraceElement[]::new));
      }
      return exception;
    }
  }
}
