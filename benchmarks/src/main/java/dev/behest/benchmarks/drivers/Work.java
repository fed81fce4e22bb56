package dev.behest.benchmarks.drivers;

import java.time.Duration;
import java.util.Arrays;

/** What the tasks do, whichever runtime runs them. */
public final class Work {
  /** 64 MB of doubles. */
  public static final int NUMBERS = 8 << 20;

  private Work() {}

  /** Checks that its inputs are of its own step, and gives the next. */
  public static int cell(int step, int left, int right, int turns) {
    if (left != step || right != step) {
      throw new IllegalStateException("Step " + step + " was given " + left + " and " + right);
    }
    long bits = step + 1L;
    for (int turn = 0; turn < turns; turn++) {
      bits ^= bits << 13;
      bits ^= bits >>> 7;
      bits ^= bits << 17;
    }
    // Never zero, which the compiler cannot know.
    return bits == 0 ? -1 : step + 1;
  }

  static double[] numbers(int each) {
    double[] numbers = new double[NUMBERS];
    Arrays.fill(numbers, each);
    return numbers;
  }

  /** Has eight running sums, as NumPy's has. */
  static long sum(double[] numbers) {
    double a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
    for (int i = 0; i < numbers.length; i += 8) {
      a += numbers[i];
      b += numbers[i + 1];
      c += numbers[i + 2];
      d += numbers[i + 3];
      e += numbers[i + 4];
      f += numbers[i + 5];
      g += numbers[i + 6];
      h += numbers[i + 7];
    }
    return (long) (a + b + c + d + e + f + g + h);
  }

  /** Slow enough that a few such tasks reach every worker. */
  static long pid() {
    sleep(Duration.ofMillis(100));
    return ProcessHandle.current().pid();
  }

  static void sleep(Duration time) {
    try {
      Thread.sleep(time);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
