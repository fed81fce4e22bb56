package dev.behest.samples.montecarlo;

import dev.behest.Order;
import dev.behest.samples.Size;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A gambler bets one coin at a time, until the purse is doubled or empty. How does the chance of
 * doubling it depend on the chance of winning a bet?
 */
public final class GamblersRuin {
  private static final int PURSE = 20;

  /** This many games take some milliseconds. */
  private static final int BATCH = 10_000;

  private GamblersRuin() {}

  public static void main(String[] args) {
    int games = Size.parseOrExit("montecarlo", args, new Size("GAMES", 250_000, 1_000_000_000))[0];
    double[] chances = {0.46, 0.47, 0.48, 0.49, 0.50, 0.51, 0.52, 0.53, 0.54};
    long[] wins = sweep(chances, games);
    System.out.println("Wins a bet  Doubles the purse   Exact");
    for (int i = 0; i < chances.length; i++) {
      double share = (double) wins[i] / games;
      System.out.printf(Locale.ROOT, "%10.2f %18.4f %7.4f%n", chances[i], share, exact(chances[i]));
    }
  }

  static long[] sweep(double[] chances, int games) {
    long[] wins = new long[chances.length];
    for (int i = 0; i < chances.length; i++) {
      wins[i] = simulate(chances[i], games, (long) i * games);
    }
    return wins;
  }

  /** Each batch has a seed of its own. One shared generator would make them wait for each other. */
  @Order
  static long simulate(double chance, int games, long firstSeed) {
    long wins = 0;
    for (int played = 0; played < games; played += BATCH) {
      wins += play(chance, Math.min(BATCH, games - played), firstSeed + played);
    }
    return wins;
  }

  @Order
  static long play(double chance, int games, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long wins = 0;
    for (int game = 0; game < games; game++) {
      int coins = PURSE;
      while (coins > 0 && coins < 2 * PURSE) {
        coins += random.nextDouble() < chance ? 1 : -1;
      }
      if (coins > 0) {
        wins++;
      }
    }
    return wins;
  }

  static double exact(double chance) {
    return 1 / (1 + StrictMath.pow((1 - chance) / chance, PURSE));
  }
}
