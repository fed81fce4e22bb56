package dev.behest.benchmarks.portions;

import dev.behest.samples.features.Tally;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/**
 * Times one form of one workload. Takes the form, the workload's name, and its sizes. It warms up,
 * and then takes a turn for each byte of its input.
 */
public final class Contestant {
  /** One timed round. The digest tells any two results apart, and the sum tells how far apart. */
  public record Round(long nanos, int digest, double sum) {
    /** Reads up to the end of a turn, or of the warm-up. */
    public static List<Round> read(BufferedReader output) {
      return output
          .lines()
          .takeWhile(line -> !line.equals(END))
          .filter(line -> line.startsWith(MARK))
          .map(line -> line.split(" ", -1))
          .map(
              words ->
                  new Round(
                      Long.parseLong(words[1]),
                      Integer.parseInt(words[2]),
                      Double.parseDouble(words[3])))
          .toList();
    }
  }

  private static final String MARK = "round ";
  private static final String END = "end of turn";
  private static final long WARM_UP_NANOS = 3_000_000_000L;
  private static final long TURN_NANOS = 500_000_000L;

  private Contestant() {}

  public static void main(String[] args) throws IOException {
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
    long length = WARM_UP_NANOS;
    do {
      for (long start = System.nanoTime(); System.nanoTime() - start < length; ) {
        time(workload, form, round++);
      }
      System.out.println(END);
      length = TURN_NANOS;
    } while (System.in.read() >= 0);
  }

  private static void time(Workload workload, Supplier<Object> form, int round) {
    workload.prepare(round);
    long start = System.nanoTime();
    Object result = form.get();
    long nanos = System.nanoTime() - start;
    double[] numbers = numbersOf(result).toArray();
    System.out.println(
        MARK
            + nanos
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
