package dev.behest.codegen.kernel;

/** Lambda bodies as javac makes them: the captures, then the index. */
final class Bodies {
  static int shared;
  static final int[] TABLE = new int[9];

  volatile int flag;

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
    setShared(out, i);
  }

  private static void setShared(int[] out, int i) {
    shared = out[i];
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
    cells[i] = cells[0];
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

  static void overridable(Open open, int i) {
    open.take(i);
  }

  static class Open {
    void take(int i) {}
  }

  static void watches(Bodies bodies, int[] out, int i) {
    out[i] = bodies.flag;
  }

  static void escapes(int[] out, int i) {
    out[i] = pair(i)[0];
  }

  private static int[] pair(int i) {
    return new int[] {i, i};
  }

  static void overlaps(int[] out, int i) {
    int[] last = out;
    for (int turn = 0; turn < i; turn++) {
      int[] next = new int[2];
      next[0] = last[0] + 1;
      last = next;
    }
  }

  static void writesDeep(int[][] read, int[][] rows, int i) {
    int[] scratch = {read[i][0]};
    table()[i] = rows[i][0] = scratch[0];
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Plate(int[] now, int[] next) {}

  static void writesOneField(Plate plate, int i) {
    for (int k = 1; k < plate.now().length / 2; k++) {
      plate.next()[i] += plate.now()[2 * k - 1];
    }
  }

  static void smooths(Plate plate, int side, int i) {
    plate.next()[i * side] += plate.now()[i + 1] + TABLE[TABLE.length - 1 - i];
  }

  private static int[] table() {
    return TABLE;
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
