package dev.behest.client.devices;

/** Programs that apply each operator and exact function to each pair of awkward values. */
final class Arithmetic {
  /** How many results an iteration has room for. */
  private static final int ROOM = 40;

  private Arithmetic() {}

  static Object ints(Runner host) {
    int[] edges = {
      0,
      1,
      -1,
      7,
      -17,
      31,
      33,
      200,
      40_000,
      16_777_217,
      2_000_000_000,
      Integer.MIN_VALUE,
      Integer.MAX_VALUE
    };
    int n = edges.length * edges.length;
    int[] out = new int[n * ROOM];
    double[] reals = new double[n * ROOM];
    host.range(
        n,
        i -> {
          int a = edges[i / edges.length];
          int b = edges[i % edges.length];
          int at = i * ROOM;
          out[at++] = a + b;
          out[at++] = a - b;
          out[at++] = a * b;
          out[at++] = -a;
          out[at++] = b == 0 ? 0 : a / b;
          out[at++] = b == 0 ? 0 : a % b;
          out[at++] = a << b;
          out[at++] = a >> b;
          out[at++] = a >>> b;
          out[at++] = (a & b) ^ (~a | 77_777);
          out[at++] = a + 1 > a ? 1 : 0;
          out[at++] = Math.abs(a);
          out[at++] = Math.min(a, b) - Math.max(a, b);
          out[at++] = b == 0 ? 0 : Math.floorDiv(a, b) + Math.floorMod(a, b);
          out[at++] = b == 0 ? 0 : Integer.divideUnsigned(a, b);
          out[at++] = Integer.compare(a, b);
          out[at++] = Integer.compareUnsigned(a, b);
          out[at++] = Integer.bitCount(a);
          out[at++] = Integer.numberOfLeadingZeros(a);
          out[at++] = Integer.numberOfTrailingZeros(a);
          out[at++] = Integer.highestOneBit(a);
          out[at++] = Integer.reverse(a);
          out[at++] = Integer.rotateLeft(a, 37);
          out[at++] = (byte) a;
          out[at++] = (short) a;
          out[at++] = (char) a;
          reals[at++] = (float) a;
          reals[at++] = a;
        });
    return new Object[] {out, reals};
  }

  static Object longs(Runner host) {
    long[] edges = {
      0,
      1,
      -1,
      7,
      -17,
      63,
      65,
      1L << 31,
      (1L << 53) + 1,
      (1L << 60) + (1L << 36) + 1,
      Long.MIN_VALUE,
      Long.MAX_VALUE
    };
    int n = edges.length * edges.length;
    long[] out = new long[n * ROOM];
    double[] reals = new double[n * ROOM];
    host.range(
        n,
        i -> {
          long a = edges[i / edges.length];
          long b = edges[i % edges.length];
          int at = i * ROOM;
          out[at++] = a + b;
          out[at++] = a - b;
          out[at++] = a * b;
          out[at++] = -a;
          out[at++] = b == 0 ? 0 : a / b;
          out[at++] = b == 0 ? 0 : a % b;
          out[at++] = a << b;
          out[at++] = a >> b;
          out[at++] = a >>> b;
          out[at++] = (a & b) ^ (~a | 77_777);
          out[at++] = a + 1 > a ? 1 : 0;
          out[at++] = Math.abs(a);
          out[at++] = Math.min(a, b) - Math.max(a, b);
          out[at++] = b == 0 ? 0 : Math.floorDiv(a, b) + Math.floorMod(a, b);
          out[at++] = b == 0 ? 0 : Long.divideUnsigned(a, b);
          out[at++] = Long.compare(a, b);
          out[at++] = Long.compareUnsigned(a, b);
          out[at++] = Long.bitCount(a);
          out[at++] = Long.numberOfLeadingZeros(a);
          out[at++] = Long.numberOfTrailingZeros(a);
          out[at++] = Long.highestOneBit(a);
          out[at++] = Long.reverse(a);
          out[at++] = Long.rotateLeft(a, 37);
          out[at++] = (int) a;
          out[at++] = Math.multiplyHigh(a, b);
          reals[at++] = (float) a;
          reals[at++] = (double) a;
        });
    return new Object[] {out, reals};
  }

  static Object floats(Runner host) {
    float[] edges = {
      0,
      -0f,
      1,
      -2.9f,
      0.1f,
      2.5f,
      -0.5f,
      0.49999997f,
      1 + 0x1p-12f,
      -(1 + 0x1p-11f),
      0x1p31f,
      -0x1p31f,
      0x1p63f,
      1e30f,
      1e-40f,
      Float.MIN_VALUE,
      Float.MAX_VALUE,
      Float.NaN,
      Float.POSITIVE_INFINITY,
      Float.NEGATIVE_INFINITY
    };
    int n = edges.length * edges.length;
    float[] out = new float[n * ROOM];
    long[] whole = new long[n * ROOM];
    host.range(
        n,
        i -> {
          float a = edges[i / edges.length];
          float b = edges[i % edges.length];
          int at = i * ROOM;
          out[at++] = a + b;
          out[at++] = a - b;
          out[at++] = a * b;
          out[at++] = a / b;
          out[at++] = a % b;
          out[at++] = -a;
          out[at++] = a * a + b;
          out[at++] = Math.fma(a, a, b);
          out[at++] = Math.abs(a);
          out[at++] = Math.min(a, b);
          out[at++] = Math.max(a, b);
          out[at++] = Math.signum(a);
          out[at++] =
              (a < b ? 1 : 0)
                  + (a <= b ? 2 : 0)
                  + (a > b ? 4 : 0)
                  + (a >= b ? 8 : 0)
                  + (a == b ? 16 : 0);
          out[at++] = (float) Math.sqrt(a);
          whole[at++] = (int) a;
          whole[at++] = (long) a;
          whole[at++] = Math.round(a);
          whole[at++] = Float.compare(a, b);
          whole[at++] = Float.floatToIntBits(a / b);
        });
    return new Object[] {out, whole};
  }

  static Object doubles(Runner host) {
    double[] edges = {
      0,
      -0.0,
      1,
      -2.9,
      0.1,
      2.5,
      -0.5,
      0.49999999999999994,
      1 + 0x1p-27,
      -(1 + 0x1p-26),
      0x1p31,
      0x1p31 - 0.5,
      -0x1p31 - 1,
      0x1p52 + 1,
      0x1p63,
      -1e30,
      1e-40,
      1e-310,
      Double.MIN_VALUE,
      Double.MAX_VALUE,
      Double.NaN,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY
    };
    int n = edges.length * edges.length;
    double[] out = new double[n * ROOM];
    long[] whole = new long[n * ROOM];
    host.range(
        n,
        i -> {
          double a = edges[i / edges.length];
          double b = edges[i % edges.length];
          int at = i * ROOM;
          out[at++] = a + b;
          out[at++] = a - b;
          out[at++] = a * b;
          out[at++] = a / b;
          out[at++] = a % b;
          out[at++] = -a;
          out[at++] = a * a + b;
          out[at++] = Math.fma(a, a, b);
          out[at++] = Math.abs(a);
          out[at++] = Math.min(a, b);
          out[at++] = Math.max(a, b);
          out[at++] = Math.signum(a);
          out[at++] =
              (a < b ? 1 : 0)
                  + (a <= b ? 2 : 0)
                  + (a > b ? 4 : 0)
                  + (a >= b ? 8 : 0)
                  + (a == b ? 16 : 0);
          out[at++] = (float) a;
          out[at++] = Math.sqrt(a);
          out[at++] = Math.floor(a);
          out[at++] = Math.ceil(a);
          out[at++] = Math.rint(a);
          out[at++] = Math.clamp(a, -1.5, 2);
          whole[at++] = (int) a;
          whole[at++] = (long) a;
          whole[at++] = Math.round(a);
          whole[at++] = Double.compare(a, b);
          whole[at++] = Double.doubleToLongBits(a / b);
          whole[at++] = Double.isFinite(a) ? 1 : Double.isNaN(a) ? 2 : 3;
        });
    return new Object[] {out, whole};
  }
}
