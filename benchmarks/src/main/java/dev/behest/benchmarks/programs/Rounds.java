package dev.behest.benchmarks.programs;

import java.util.List;
import java.util.function.Supplier;

/** Times the rounds of a contestant, and reads them back from its output. */
public final class Rounds {
  private static final int WARM_UP = 5;
  private static final int MEASURED = 3;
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

  /** Returns the times after warm-up, having checked every round's answer. */
  public static List<Double> seconds(String output, String answer) {
    List<String> rounds = output.lines().filter(line -> line.startsWith(MARK)).toList();
    if (rounds.size() != COUNT || !rounds.stream().allMatch(line -> line.endsWith(" " + answer))) {
      throw new IllegalStateException(
          "Expected " + COUNT + " rounds that give " + answer + ":\n" + output);
    }
    return rounds.stream()
        .skip(WARM_UP)
        .map(line -> Long.parseLong(line.split(" ", -1)[1]) / 1e9)
        .toList();
  }
}
