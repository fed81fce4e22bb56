package dev.behest.benchmarks;

import dev.behest.benchmarks.Conversation.NoFigure;
import dev.behest.benchmarks.drivers.Driver;
import dev.behest.benchmarks.drivers.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/** The timed measures of one running driver. Each warms up, and gives the median of its rounds. */
final class Trials {
  private static final double WARM_UP_SECONDS = 6;
  private static final double ROUND_SECONDS = 0.3;
  private static final int ROUNDS = 5;
  private static final int LINKS = 1_000;

  private interface Round {
    double seconds() throws IOException, InterruptedException, NoFigure;
  }

  private final Conversation driver;

  /** Makes each large value one that no worker has seen. */
  private int fresh;

  Trials(Conversation driver) {
    this.driver = driver;
  }

  /** How many large values have been sent so far. */
  int values() {
    return fresh;
  }

  double ordersASecond() throws IOException, InterruptedException, NoFigure {
    IntToLongFunction sum = count -> (long) count * (count - 1) / 2;
    // The first measure also bears the compiling of the whole runtime.
    double best = 1 / secondsEach("throughput", sum, 3 * WARM_UP_SECONDS);
    try {
      return Math.max(best, 1 / secondsEach("batched", sum, WARM_UP_SECONDS));
    } catch (NoFigure noOtherStyle) {
      return best;
    }
  }

  double roundTripSeconds() throws IOException, InterruptedException, NoFigure {
    return secondsEach("trips", count -> count, WARM_UP_SECONDS);
  }

  double linkSeconds() throws IOException, InterruptedException, NoFigure {
    return warmMedian(() -> driver.time("chain", LINKS, 0, LINKS)) / LINKS;
  }

  double fibSeconds(int n, long expected) throws IOException, InterruptedException, NoFigure {
    return warmMedian(() -> driver.time("fib", n, 0, expected));
  }

  double broadcastSeconds() throws IOException, InterruptedException, NoFigure {
    long sumOfOnes = (long) Driver.BROADCAST_TASKS * Work.NUMBERS;
    Round round = () -> driver.time("broadcast", ++fresh, 0, fresh * sumOfOnes);
    // Heaps are still growing during the first rounds.
    median(round, 2 * ROUNDS);
    return warmMedian(round);
  }

  double handOverSeconds() throws IOException, InterruptedException, NoFigure {
    List<Double> rounds = new ArrayList<>();
    for (int round = 0; round < 3 * ROUNDS; round++) {
      rounds.add(driver.time("handOver", ++fresh, 0, fresh));
    }
    return Benchmarks.median(rounds.subList(2 * ROUNDS, 3 * ROUNDS));
  }

  /**
   * Shortens the tasks until efficiency falls under a half, and interpolates. One worker cannot
   * pass a half, so both did real work at the point before.
   */
  double grainSeconds() throws IOException, InterruptedException, NoFigure {
    double stepSeconds = secondsEach("stencil", steps -> 2L * steps, WARM_UP_SECONDS);
    int sample = 1_000_000;
    Round cell = () -> driver.time("cell", 0, sample, 1);
    median(cell, ROUNDS);
    double turnSeconds = median(cell, ROUNDS) / sample;
    double longer = 4 * stepSeconds;
    double efficient = efficiency(longer, stepSeconds, turnSeconds);
    while (efficient <= 0.5) {
      longer *= 2;
      efficient = efficiency(longer, stepSeconds, turnSeconds);
    }
    while (true) {
      double shorter = longer / Math.sqrt(2);
      double efficiency = efficiency(shorter, stepSeconds, turnSeconds);
      if (efficiency <= 0.5) {
        return shorter * Math.pow(longer / shorter, (0.5 - efficiency) / (efficient - efficiency));
      }
      longer = shorter;
      efficient = efficiency;
    }
  }

  private double efficiency(double taskSeconds, double stepSeconds, double turnSeconds)
      throws IOException, InterruptedException, NoFigure {
    int turns = (int) (taskSeconds / turnSeconds);
    int steps = Math.max(10, (int) (ROUND_SECONDS / (taskSeconds + stepSeconds)));
    return steps * taskSeconds / median(() -> driver.time("stencil", steps, turns, 2L * steps), 3);
  }

  /** Rounds grow during the warm-up until they are long enough to time. */
  private double secondsEach(String name, IntToLongFunction answer, double warmUpSeconds)
      throws IOException, InterruptedException, NoFigure {
    int size = 16;
    for (double spent = 0; spent < warmUpSeconds; ) {
      double seconds = driver.time(name, size, 0, answer.applyAsLong(size));
      spent += seconds;
      size *= seconds < ROUND_SECONDS ? 2 : 1;
    }
    int count = size;
    return median(() -> driver.time(name, count, 0, answer.applyAsLong(count)), ROUNDS) / count;
  }

  /** A round that is longer than the warm-up is timed only once more. */
  private static double warmMedian(Round round) throws IOException, InterruptedException, NoFigure {
    long start = System.nanoTime();
    double last;
    do {
      last = round.seconds();
    } while (System.nanoTime() - start < WARM_UP_SECONDS * 1e9);
    return median(
        round, last > WARM_UP_SECONDS / 2 ? 1 : Math.max(ROUNDS, (int) (ROUND_SECONDS / last)));
  }

  private static double median(Round round, int count)
      throws IOException, InterruptedException, NoFigure {
    List<Double> rounds = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rounds.add(round.seconds());
    }
    return Benchmarks.median(rounds);
  }
}
