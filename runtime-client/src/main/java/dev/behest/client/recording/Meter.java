package dev.behest.client.recording;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Mark;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Charges one thread's time to the order that it is working for, and to its slot. */
public final class Meter {
  private @Nullable Stopwatch watch;
  private Mark.Use use = Mark.Use.COMPUTE;

  /** Null while the thread waits. */
  private @Nullable String lane;

  private long since;
  private boolean isPassing;

  /** Other threads ask this only to take a sample. */
  public @Nullable Stopwatch watch() {
    return watch;
  }

  public Mark.Use use() {
    return use;
  }

  /** From now on the time goes to {@code next}, if to anything. Returns the time. */
  public long charge(@Nullable Stopwatch next, Mark.Use how, String onLane) {
    long now = lap();
    watch = next;
    use = how;
    lane = onLane;
    return now;
  }

  public void pause() {
    if (watch != null) {
      lap();
    }
    lane = null;
  }

  public void resume(String onLane) {
    if (watch != null) {
      since = System.nanoTime();
      if (use == Mark.Use.COMPUTE) {
        watch.resumed();
      }
    }
    lane = onLane;
  }

  /** The present place in the order that is being charged. */
  public Moment moment() {
    long now = System.nanoTime();
    return requireNonNull(watch).moment(now - since, now);
  }

  /** The order's own time so far. */
  public long own() {
    return requireNonNull(watch).own() + System.nanoTime() - since;
  }

  /**
   * The order cannot go on without a value.
   *
   * @param read the parts of it that the order is about to decode
   */
  public void await(Lineage value, List<Edge> read, Supplier<String> place) {
    if (value.maker() != watch || use != Mark.Use.COMPUTE) {
      return;
    } else if (isPassing) {
      watch.pass(value, read);
    } else if (watch.learnsFrom(value, read)) {
      watch.await(value, read, System.nanoTime() - since, place);
    }
  }

  /** The order takes in what happens to be there. It would not have waited for that until later. */
  public void passing(Runnable takeIn) {
    boolean wasPassing = isPassing;
    isPassing = true;
    try {
      takeIn.run();
    } finally {
      isPassing = wasPassing;
    }
  }

  public void ranPortion(@Nullable String device, boolean isSuited, long begin, long end) {
    if (watch != null) {
      watch.ranPortion(device != null, isSuited, end - begin);
      if (device != null) {
        watch.recorder.lane(device).add(watch, Mark.Use.DEVICE, begin, end);
      }
    }
  }

  private long lap() {
    long now = System.nanoTime();
    if (watch != null && lane != null) {
      watch.add(use, now - since);
      watch.recorder.lane(lane).add(watch, use, since, now);
    }
    since = now;
    return now;
  }
}
