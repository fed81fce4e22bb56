package dev.behest.hook;

import dev.behest.Data;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** The pending orders of one running method, in program order. */
public interface Scope {
  /** Makes an order. Each argument is a value or an {@link Unready}. */
  Unready order(Procedure procedure, @Nullable Object[] arguments, CallSite site);

  /** Waits for every pending order and throws the first failure. */
  void settle();

  /** Settles unless the class's static initializer, which may do anything, has begun. */
  void settleUnlessInitialized(String className);

  boolean isIdle();

  /** Called on each turn of a loop, which might never end if it were let run past a failure. */
  void poll();

  Heap heap();

  /**
   * Puts off arithmetic. Each operand is a box or an {@link Unready}.
   *
   * @param operation an opcode, or the handle of a pure function
   */
  Unready compute(Object operation, Object first, @Nullable Object second, Class<?> type);

  /** Returns {@code unready} after a cast, boxing, unboxing or a primitive conversion. */
  Unready convert(Unready unready, Class<?> type);

  /** Returns the value that {@code box.get()} would wait for, or null if it would not wait. */
  @Nullable Unready read(Data<?> box);

  /** Makes {@code unready} an explicit future, which {@link #settle} does not wait for. */
  void detach(Unready unready);

  /** Notes that a local variable holds {@code unready}, so it is not just a step in a chain. */
  void name(Unready unready);

  /**
   * Lets the method return {@code unready} without waiting, if it is an order's body or the
   * function of {@code Orders.map}.
   */
  boolean forward(Unready unready);

  /** To be called at each lookout. If it returns true, {@link #show} must follow. */
  boolean pass(Lookout lookout);

  /** Takes the locals and then the stack, slot by slot. Each is a value or an {@link Unready}. */
  void show(Lookout lookout, @Nullable Object[] frame);

  /** From the first call of this until it leaves its loop, the method reports all its writes. */
  Watcher watcher();

  /** Whether there is anything that the watcher needs to hear of writes to. */
  boolean isWatching();

  /** The method has left a loop or stream, so its guesses are for calls that never happen. */
  void leaveLoop();

  /**
   * Returns the stream to call a terminal operation on. It runs on this thread if it is parallel
   * and its calls are being made early.
   *
   * @param splits whether its parts are to be combined in the shape that a parallel run gives
   */
  BaseStream<?, ?> terminal(BaseStream<?, ?> stream, boolean splits);

  /** The method is about to ask what is at a {@code Path} or {@code File}, and changes nothing. */
  void lookAt(Object file);
}
