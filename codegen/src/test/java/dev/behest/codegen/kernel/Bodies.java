package dev.behest.codegen.kernel;

/** Lambda bodies as javac makes them: the captures, then the index. */
final class Bodies {
  static int shared;

  static void sine(double[] out, int i) {
    out[i] = Math.sin(i);
  }

  static void rawBits(long[] out, int i) {
    out[i] = Double.doubleToRawLongBits(i);
  }

  static void boxes(int[] out, int i) {
    out[i] = Integer.valueOf(i).hashCode();
  }

  static void nested(int[] out, int i) {
    readShared(out, i);
  }

  private static void readShared(int[] out, int i) {
    out[i] = shared;
  }

  static void recursive(int[] out, int i) {
    if (out[i] > 0) {
      recursive(out, i - 1);
    }
  }

  static void allocates(int[] out, int i) {
    out[i] = new int[i].length;
  }

  static void virtual(String text, int[] out, int i) {
    out[i] = text.length();
  }

  static void grid(int[][] cells, int i) {
    cells[i][i] = 1;
  }

  static void catches(int[] out, int i) {
    try {
      out[i] = 7 / i;
    } catch (ArithmeticException e) {
      out[i] = 0;
    }
  }

  static void locks(int[] out, int i) {
    out[i] = locked(i);
  }

  private static synchronized int locked(int i) {
    return i;
  }

  static void joins(int[] out, int i) {
    out[i] = ("n" + i).length();
  }

  static void object(Object thing, int[] out, int i) {
    out[i] = thing == null ? 0 : 1;
  }

  void instance(int[] out, int i) {
    out[i] = 9;
  }

  static void boxed(int[] out, Integer index) {
    out[0] = index == null ? 0 : 1;
  }

  static void writes(long wide, int[] read, int[] viaCallee, int[] either, int[] or, int i) {
    store(wide, read, viaCallee, i);
    same(i > 0 ? either : or)[i] = read[i];
  }

  private static void store(long wide, int[] from, int[] to, int i) {
    to[i] = from[i] + (int) wide;
  }

  private static int[] same(int[] array) {
    return array;
  }

  static void floats(float[] out, int i) {
    out[i] *= 2;
  }

  static void divides(float[] out, int i) {
    out[i] /= 3;
  }

  static void hiddenDouble(int[] out, int i) {
    out[i] = (int) (i * 0.1);
  }
}
