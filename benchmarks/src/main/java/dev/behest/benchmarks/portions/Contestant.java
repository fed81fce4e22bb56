package dev.behest.benchmarks.portions;

import dev.behest.samples.features.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** Times one form of one workload. Takes the form, the workload's name, and its sizes. */
public final class Contestant {
  /** One timed round. The digest tells any two results apart, and the sum tells how far apart. */
  public record Round(long nanos, boolean isWarm, int digest, double sum) {
    public static List<Round> allIn(String output) {
      List<Round> rounds = new ArrayList<>();
      for (String line : output.lines().filter(line -> line.startsWith(MARK)).toList()) {
        String[] words = line.split(" ", -1);
        rounds.add(
            new Round(
                Long.parseLong(words[1]),
                Boolean.parseBoolean(words[2]),
                Integer.parseInt(words[3]),
                Double.parseDouble(words[4])));
      }
      return rounds;
    }
  }

  private static final String MARK = "round ";
  private static final long WARM_UP_NANOS = 3_000_000_000L;
  private static final long MEASURED_NANOS = 1_000_000_000L;
  private static final int FEWEST_MEASURED = 3;

  private Contestant() {}

  public static void main(String[] args) {
    int[] sizes = Arrays.stream(args).skip(2).mapToInt(Integer::parseInt).toArray();
    Workload workload =
        switch (args[1]) {
          case "features" -> new Subsets(sizes[0]);
          case "nbody" -> new Bodies(sizes[0], sizes[1]);
          case "mandelbrot" -> new Picture(sizes[0], sizes[1]);
          case "matrix" -> new Product(sizes[0]);
          case "heat" -> new Plate(sizes[0], sizes[1]);
          case "letters" -> new Matches(sizes[0], sizes[1]);
          default -> throw new IllegalArgumentException("Unknown workload " + args[1]);
        };
    Supplier<Object> form =
        switch (args[0]) {
          case "stream" -> workload::asStream;
          case "hand" -> workload.byHand();
          case "aparapi" -> workload.withAparapi();
          default -> workload::asWritten;
        };
    int round = 0;
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      time(workload, form, round++, false);
    }
    int enough = round + FEWEST_MEASURED;
    for (long start = System.nanoTime();
        round < enough || System.nanoTime() - start < MEASURED_NANOS; ) {
      time(workload, form, round++, true);
    }
  }

  private static void time(Workload workload, Supplier<Object> form, int round, boolean isWarm) {
    workload.prepare(round);
    long start = System.nanoTime();
    Object result = form.get();
    long nanos = System.nanoTime() - start;
    double[] numbers = numbersOf(result).toArray();
    System.out.println(
        MARK
            + nanos
            + " "
            + isWarm
            + " "
            + Arrays.hashCode(numbers)
            + " "
            + DoubleStream.of(numbers).map(Math::abs).sum());
  }

  private static DoubleStream numbersOf(Object result) {
    return switch (result) {
      case double[] numbers -> DoubleStream.of(numbers);
      case int[] numbers -> Arrays.stream(numbers).asDoubleStream();
      case Object[] parts -> Arrays.stream(parts).flatMapToDouble(Contestant::numbersOf);
      case Tally tally ->
          DoubleStream.of(
              (double) tally.subsets(),
              (double) tally.totalCorrect(),
              (double) tally.best().mask());
      default -> DoubleStream.of(((Number) result).doubleValue());
    };
  }
}
