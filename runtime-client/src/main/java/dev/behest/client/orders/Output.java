package dev.behest.client.orders;

import dev.behest.client.recording.Lineage;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A place that is bound once, to a frozen value or a {@link Failure}.
 *
 * <p>Binding one output can bind a whole chain of others, through returned values or a failed
 * input. So a listener does not bind in turn: it returns the next output's listeners, and one loop
 * works through them all in constant stack.
 */
abstract non-sealed class Output extends Pending {
  /** Runs once, on whichever thread binds the output. It must not block. */
  abstract static class Listener {
    private @Nullable Listener next;
    private @Nullable Object binding;

    /** Returns the result of any {@link Output#set} that it makes. */
    abstract @Nullable Listener bound(@Nullable Object binding);
  }

  private static final VarHandle STATE = field(MethodHandles.lookup(), "state", Object.class);
  private static final Object NULL = new Object();

  /** Null or a stack of listeners while unbound, then the binding. */
  @SuppressWarnings("UnusedVariable") // Written through STATE.
  private volatile @Nullable Object state;

  /** The decoded value, once the program has it. */
  private volatile @Nullable Object taken;

  /** Whether it has been put in a {@code Data}. */
  boolean inBox;

  /** Set before it is bound, if it comes from timed calls. */
  @Nullable Lineage lineage;

  static VarHandle field(MethodHandles.Lookup owner, String name, Class<?> type) {
    try {
      return owner.findVarHandle(owner.lookupClass(), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  abstract Attempt attempt();

  final Job job() {
    return attempt().job;
  }

  /** An unbound output that this one is waiting for, if a waiter could help it along. */
  abstract @Nullable Output blocker();

  @Override
  public final boolean isBound() {
    Object now = state;
    return now != null && !(now instanceof Listener);
  }

  /** Only for an output that is bound. */
  final @Nullable Object binding() {
    Object now = state;
    return NULL.equals(now) ? null : now;
  }

  /** Does nothing if it is bound already. */
  final void bind(@Nullable Object binding) {
    fire(set(binding));
  }

  /** Binds, and returns the listeners for the caller to fire. */
  final @Nullable Listener set(@Nullable Object binding) {
    while (true) {
      Object now = state;
      if (now != null && !(now instanceof Listener)) {
        return null;
      }
      if (STATE.compareAndSet(this, now, binding == null ? NULL : binding)) {
        Listener listeners = (Listener) now;
        for (Listener each = listeners; each != null; each = each.next) {
          each.binding = binding;
        }
        return listeners;
      }
    }
  }

  /** Fires the listener at once if the output is bound. */
  final void listen(Listener listener) {
    while (true) {
      Object now = state;
      if (now != null && !(now instanceof Listener)) {
        listener.next = null;
        listener.binding = binding();
        fire(listener);
        return;
      }
      listener.next = (Listener) now;
      if (STATE.compareAndSet(this, now, listener)) {
        return;
      }
    }
  }

  final void whenBound(Runnable action) {
    listen(
        new Listener() {
          @Override
          @Nullable Listener bound(@Nullable Object binding) {
            action.run();
            return null;
          }
        });
  }

  static void fire(@Nullable Listener listeners) {
    Listener todo = listeners;
    while (todo != null) {
      Listener more = todo.bound(todo.binding);
      todo = todo.next;
      while (more != null) {
        Listener moved = more;
        more = moved.next;
        moved.next = todo;
        todo = moved;
      }
    }
  }

  /** Waits, and returns the binding. */
  final @Nullable Object join() {
    if (!isBound()) {
      Waiting.until(this);
    }
    if (lineage != null) {
      Timing.awaited(lineage, null);
    }
    return binding();
  }

  @Override
  public final @Nullable Object await() {
    if (!isBound() && backlog instanceof MethodScope scope) {
      // This wait may be long, and a line that is held back would be as late.
      scope.flushPrints();
    }
    Object binding = join();
    if (binding instanceof Failure failure) {
      throw failure.raise();
    }
    return binding instanceof Encoded encoded ? take(encoded) : binding;
  }

  private @Nullable Object take(Encoded encoded) {
    Object value = taken;
    if (value != null) {
      return value;
    }
    if (lineage != null) {
      Timing.awaited(lineage, encoded);
    }
    synchronized (this) {
      if (taken == null) {
        taken = Encoded.thaw(encoded, job());
      }
      return taken;
    }
  }

  @Override
  public @Nullable Object current() {
    Object value = taken;
    return value != null ? value : this;
  }

  @Override
  final Output output() {
    return this;
  }

  @Override
  void settle() {
    if (join() instanceof Failure failure) {
      throw failure.raise();
    }
  }
}
