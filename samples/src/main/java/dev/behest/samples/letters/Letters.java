package dev.behest.samples.letters;

import dev.behest.Order;
import dev.behest.Parallel;
import dev.behest.samples.Size;
import java.util.SplittableRandom;

/** Counts the places in random text where a match of the expression {@code a*b*c*d} starts. */
public final class Letters {
  private static final int MEGABYTE = 1_000_000;

  private Letters() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "letters", args, new Size("PACKAGES", 20, 1_000_000), new Size("MEGABYTES", 20, 2000));
    long matches = 0;
    for (int seed = 0; seed < sizes[0]; seed++) {
      matches += search(seed, sizes[1] * MEGABYTE);
    }
    System.out.println("Matches: " + matches);
  }

  @Order
  static long search(int seed, int length) {
    return count(text(seed, length));
  }

  public static long count(byte[] text) {
    return Parallel.sumLong(text.length, start -> matchesAt(text, start) ? 1 : 0);
  }

  public static byte[] text(int seed, int length) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] text = new byte[length];
    for (int i = 0; i < length; i++) {
      text[i] = (byte) ('a' + random.nextInt(26));
    }
    return text;
  }

  public static boolean matchesAt(byte[] text, int start) {
    int at = start;
    for (char letter = 'a'; letter <= 'c'; letter++) {
      while (at < text.length && text[at] == letter) {
        at++;
      }
    }
    return at < text.length && text[at] == 'd';
  }
}
