package dev.behest.server.simulation;

import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The clock, the dice and the log. Everything happens on one thread, in the order of its time. */
final class World {
  private record Due(long time, long number, Runnable action) implements Comparable<Due> {
    @Override
    public int compareTo(Due other) {
      return time != other.time
          ? Long.compare(time, other.time)
          : Long.compare(number, other.number);
    }
  }

  private final SplittableRandom random;
  private final @Nullable Consumer<String> log;
  private final PriorityQueue<Due> agenda = new PriorityQueue<>();
  private long lastNumber;

  /** How many of the published orders also take a large value. */
  final int largePercent;

  /** In milliseconds. */
  long now;

  World(long seed, @Nullable Consumer<String> log) {
    this.random = new SplittableRandom(seed);
    this.log = log;
    this.largePercent = pick(List.of(0, 30, 100));
  }

  void after(long millis, Runnable action) {
    agenda.add(new Due(now + millis, uniqueNumber(), action));
  }

  void advance() {
    Due next = agenda.remove();
    now = next.time();
    next.action().run();
  }

  long uniqueNumber() {
    return ++lastNumber;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean chance(int percent) {
    return percent > 0 && random.nextInt(100) < percent;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  void log(Object who, String what, Object detail) {
    if (log != null) {
      // An array prints its address, which differs from run to run.
      log.accept("%7d %s %s %s".formatted(now, who, what, detail).replaceAll("\\[B@\\w+", ""));
    }
  }

  static void check(boolean holds, String otherwise, Object detail) {
    if (!holds) {
      throw new AssertionError(otherwise + ": " + detail);
    }
  }
}
