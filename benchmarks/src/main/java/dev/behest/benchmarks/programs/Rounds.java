package dev.behest.benchmarks.programs;

import java.util.List;
import java.util.function.Supplier;

/** Times the rounds of a contestant, and reads them back from its output. */
public final class Rounds {
  /** An order of the main job is so long that the JIT compiler is busy for ten rounds. */
  private static final int WARM_UP = 10;

  private static final int MEASURED = 5;
  public static final int COUNT = WARM_UP + MEASURED;

  private static final String MARK = "round ";

  private Rounds() {}

  static void time(Supplier<Object> round) {
    for (int i = 0; i < COUNT; i++) {
      long start = System.nanoTime();
      String answer = round.get().toString();
      System.out.println(MARK + (System.nanoTime() - start) + " " + answer);
    }
  }

  /** The time of the first round, in a cold JVM. */
  public static double firstSeconds(String output) {
    return secondsOf(first(output));
  }

  public static String firstAnswer(String output) {
    return first(output).split(" ", 3)[2];
  }

  private static String first(String output) {
    return output.lines().filter(line -> line.startsWith(MARK)).findFirst().orElseThrow();
  }

  private static double secondsOf(String round) {
    return Long.parseLong(round.split(" ", -1)[1]) / 1e9;
  }

  /** Returns the times after warm-up, having checked every round's answer. */
  public static List<Double> seconds(String output, String answer) {
    List<String> rounds = output.lines().filter(line -> line.startsWith(MARK)).toList();
    if (rounds.size() != COUNT || !rounds.stream().allMatch(line -> line.endsWith(" " + answer))) {
      throw new IllegalStateException(
          "Expected " + COUNT + " rounds that give " + answer + ":\n" + output);
    }
    return rounds.stream().skip(WARM_UP).map(Rounds::secondsOf).toList();
  }
}
