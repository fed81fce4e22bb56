package dev.behest.client.scout;

import dev.behest.client.values.StandIns;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntConsumer;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** What a scout has passed on its way, and its reports of that to the {@link Planner}. */
final class Trail {
  private static final int STEPS_A_REPORT = 1 << 12;

  /** A loop can only be in the middle of a few files at once. */
  private static final int MOST_OPEN_STREAMS = 16;

  private final Planner planner;
  private final IntConsumer pace;
  private final Deque<BaseStream<?, ?>> streams = new ArrayDeque<>();

  /** The call instruction that the scout came to last. */
  private @Nullable Routine routine;

  private int index;
  private long steps;
  private long stepsReported;

  // These tell what has happened since the last order.
  private @Nullable Object loopTurned;
  private boolean crossing;
  private int clockReads;

  /** {@code pace} is given the steps taken lately, and may hold the scout up or stop it. */
  Trail(Planner planner, IntConsumer pace) {
    this.planner = planner;
    this.pace = pace;
  }

  long steps() {
    return steps;
  }

  void step() {
    if (++steps % STEPS_A_REPORT == 0) {
      report();
    }
  }

  void comeTo(Routine caller, int call) {
    routine = caller;
    index = call;
  }

  /** A loop that makes orders has gone round, or a stream has ended. */
  @SuppressWarnings("ReferenceEquality")
  void turn(Object loop) {
    crossing |= loopTurned != null && loopTurned != loop;
    loopTurned = loop;
  }

  /**
   * Reading it after one call and again before the next is timing them, which overlap would spoil.
   */
  void readClock() {
    if (++clockReads > 1) {
      throw new Unknown.Stop();
    }
  }

  Object meet(
      DeclaredProcedure procedure, @Nullable Object @Nullable [] arguments, StandIns standIns) {
    String place = routine == null ? "" : routine.placeOf(index);
    Planner.Promise result =
        planner.meet(new Planner.Call(procedure, arguments, standIns, place, crossing));
    loopTurned = null;
    crossing = false;
    clockReads = 0;
    report();
    return result != null ? result : Unknown.VALUE;
  }

  void closeAtEnd(BaseStream<?, ?> stream) {
    streams.addLast(stream);
    if (streams.size() > MOST_OPEN_STREAMS) {
      streams.removeFirst().close();
    }
  }

  void close() {
    streams.forEach(BaseStream::close);
  }

  private void report() {
    int taken = (int) (steps - stepsReported);
    stepsReported = steps;
    pace.accept(taken);
  }
}
