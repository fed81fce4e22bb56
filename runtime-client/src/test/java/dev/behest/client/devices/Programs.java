package dev.behest.client.devices;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Programs about control flow, captures, arrays and faults. */
@SuppressWarnings({"AssignmentExpression", "ReferenceEquality"}) // Bytecode to be tested.
final class Programs {
  private Programs() {}

  static Object controlFlow(Runner host) {
    long[] out = new long[301];
    int[] counts = new int[out.length];
    host.range(
        out.length,
        i -> {
          long chained = out[i] = steps(i + 1);
          int old = counts[i]++;
          counts[i] += old + (i % 3 == 0 ? pick(i) : pick(i % 7));
          out[i] += out[i]++ * chained;
          outer:
          for (int a = 0; a < 9; a++) {
            int b = 0;
            do {
              if (a * b > i) {
                break outer;
              }
              if (((a + b) & 3) == 3 || (a > 6 && b != 1)) {
                continue outer;
              }
              counts[i] ^= a << b;
            } while (++b < a);
          }
        });
    return new Object[] {out, counts};
  }

  private static long steps(long value) {
    long steps = 0;
    for (long x = value; x != 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) {
      steps++;
    }
    return steps;
  }

  private static int pick(int key) {
    return switch (key) {
      case 0, 1 -> 10;
      case 2 -> -200;
      case 3 -> 40_000;
      default ->
          switch (key) {
            case Integer.MIN_VALUE -> 1;
            case 99, 300 -> 2;
            default -> key;
          };
    };
  }

  static Object everyType(Runner host) {
    return everyType(host, true, (byte) -3, '\uFFFE', (short) -300, 1L << 40, 0.1f, 0.1);
  }

  private static Object everyType(
      Runner host, boolean z, byte b, char c, short s, long l, float f, double d) {
    boolean[] zs = {true, false, true};
    byte[] bs = {-128, 127, 5};
    char[] cs = {0, '\uFFFF', 5};
    short[] ss = {-32768, 32767, 5};
    double[] ds = {1, 2, 5};
    host.range(
        2,
        i -> {
          ds[i] += bs[i] + cs[i] + ss[i] + b + c + s + (double) l + f + d;
          zs[i] ^= z;
          bs[i] = (byte) (bs[i] + b);
          cs[i] = (char) (cs[i] + c);
          ss[i] = (short) (ss[i] + s);
        });
    return new Object[] {zs, bs, cs, ss, ds};
  }

  static Object aliases(Runner host) {
    int[] shared = IntStream.range(0, 99).toArray();
    int[] first = shared.clone();
    int[] second = shared.clone();
    relay(host, shared, shared, null);
    relay(host, first, second, new int[0]);
    return new Object[] {shared, first, second};
  }

  private static void relay(Runner host, int[] to, int[] from, int[] optional) {
    host.range(
        to.length / 2,
        i -> {
          to[2 * i] = 1000 + (optional == null ? 7 : optional.length);
          int[] chosen = i % 2 == 0 ? to : from;
          chosen[2 * i] += from[2 * i] + (to == from ? 1 : 0);
        });
  }

  static Object sums(Runner host) {
    return IntStream.of(-5, 0, 1, 13, 4_097, 1_000_003)
        .mapToLong(n -> host.sumLong(n, i -> 1 + i * 0x1234_5678_9abc_def1L))
        .toArray();
  }

  static Object methodReferences(Runner host) {
    return host.sumLong(1000, Long::bitCount) + host.sumLong(1000, Programs::negated);
  }

  private static int negated(double value) {
    return (int) -value;
  }

  static Object squares(Runner host) {
    int[] out = new int[2000];
    host.range(out.length, i -> out[i] += i * i);
    return out;
  }

  static Object halves(Runner host) {
    return host.sumLong(2000, i -> (long) (i * 0.5));
  }

  static Object sines(Runner host) {
    return host.sumLong(2000, i -> (long) Math.sin(i));
  }

  /** Each way to fail, with the exception and what the array holds afterwards. */
  static Object faults(Runner host) {
    return IntStream.range(0, 7).mapToObj(way -> fault(host, way, null)).toArray();
  }

  private static String fault(Runner host, int way, int[] absent) {
    int[] out = new int[20];
    try {
      host.range(out.length, i -> out[i] += i < 11 ? 1 : failing(way, out, absent, i));
      return "no exception";
    } catch (RuntimeException e) {
      return e + Arrays.toString(out);
    }
  }

  private static int failing(int way, int[] values, int[] absent, int i) {
    return switch (way) {
      case 0 -> values[i + 9];
      case 1 -> values[-i * 100_000_000] = 1;
      case 2 -> 1 / (i - 11);
      case 3 -> (int) (1L % (i - 11));
      case 4 -> absent.length;
      case 5 -> Math.addExact(Integer.MAX_VALUE, i);
      default -> throw new IllegalArgumentException("index " + i + (i > 11 ? " late" : " first"));
    };
  }
}
