package dev.behest.client.devices;

import dev.behest.client.devices.Things.Field;
import dev.behest.client.devices.Things.Particle;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Programs about objects, arrays of arrays, local arrays, grids and reductions. */
@SuppressWarnings("ReferenceEquality") // Bytecode to be tested.
final class Structures {
  private static final int[] EDGES = {3, 1, -1, 2, 7, -17, 31, 32, 35, 64, 200, 6, 9, 3, 0, 11};
  private static final float[] SIGNS = {-1, 1};
  private static final int[][] SCRATCH = new int[2][1];

  private static long offset = 1;

  private final int[] own = new int[7];

  private Structures() {}

  static Object grids(Runner host) {
    List<Object> results = new ArrayList<>();
    for (int[] size : new int[][] {{0, 3}, {3, 0}, {-1, -1}, {1, 1}, {37, 5}, {5, 131}}) {
      int[][] cells = new int[37][131];
      host.run(
          new Loop.Grid(
              size[0], size[1], (row, column) -> cells[row][column] += row - 3 * column + 1));
      results.add(Arrays.deepToString(cells));
    }
    // More groups down the rows than some drivers allow in one launch.
    byte[] tall = new byte[1_200_000];
    host.run(
        new Loop.Grid(tall.length / 2, 2, (row, column) -> tall[2 * row + column] += (byte) row));
    results.add(Arrays.hashCode(tall));
    return results;
  }

  /** Rows are ragged, null, shared, and captured by themselves too. */
  static Object rows(Runner host) {
    long[] twice = {1, 2, 3, 4, 5, 6};
    long[][] rows = {twice, null, {}, twice, {9}, {}};
    long[] out = new long[rows.length];
    host.range(
        rows.length,
        i -> {
          twice[i] += 100;
          out[i] = rows[i] == null ? -1 : rows[i].length + (rows[i] == rows[2] ? 10 : 0);
          out[i] += rows[3][i];
        });
    host.range(rows.length, i -> out[i] += ++rows[0][i] * twice[i]);
    return new Object[] {twice, out};
  }

  static Object records(Runner host) {
    Field field = new Field(new double[] {1, 0.1, -7}, new int[3][2], 0.3f);
    host.range(
        3,
        i ->
            field.cells()[i][1] =
                (int) (1000 * field.scaled(i) + Things.WEIGHTS[0][0]) + Things.PRIMES[i]);
    return field.cells();
  }

  static Object fields(Runner host) {
    Particle[] all = IntStream.range(0, 5).mapToObj(_ -> new Particle()).toArray(Particle[]::new);
    all[0].next = new Particle();
    all[0].next.d = 0.5;
    for (offset = 1; offset < 3; offset++) {
      host.range(
          all.length,
          i -> {
            Particle p = all[i];
            p.z ^= i > 2;
            p.b = (byte) (p.b - 100);
            p.c = (char) (p.c - i);
            p.s = (short) (p.s + 30_000);
            p.i -= i;
            p.l += offset << 40;
            p.f -= 0.1f;
            p.d += p.next == null ? -0.1 : p.next.d;
          });
    }
    return Arrays.toString(all);
  }

  /** What is written is found along a list, through a helper's result, and under a static. */
  static Object routes(Runner host) {
    Particle head = new Particle();
    Particle last = head;
    for (int link = 0; link < 9; link++) {
      last.next = new Particle();
      last = last.next;
    }
    Field field = new Field(new double[1], new int[2][1], 0);
    host.range(
        1,
        i -> {
          Particle at = head;
          while (at.next != null) {
            at = at.next;
          }
          at.i = 7;
          rowOf(field, 1)[i] = 8;
          SCRATCH[1][i] = 9;
        });
    int written = SCRATCH[1][0];
    SCRATCH[1][0] = 0;
    return List.of(last.i, field.cells()[1][0], written);
  }

  private static int[] rowOf(Field field, int row) {
    return field.cells()[row];
  }

  /** They take two of the kernel's arguments. */
  static Object manyCaptures(Runner host) {
    int[] out = new int[2];
    int a = out.length, b = a + 1, c = b + 1, d = c + 1, e = d + 1, f = e + 1, g = f + 1;
    long h = -g, j = h << 33;
    float k = 0.1f * a;
    double l = -0.3 * b;
    char m = (char) -c;
    byte n = (byte) -d;
    boolean o = a > 0;
    host.range(
        2,
        i ->
            out[i] =
                (int) (a * b - c * d + e * f - g * h + j / 99 + 50 * (k - l) + m * n)
                    + (o ? i : 9));
    return out;
  }

  /** PoCL 3.1 gets this wrong if it may vectorize the last loop. */
  static Object updatesOneElement(Runner host) {
    int[] out = new int[256];
    host.range(
        out.length,
        i -> {
          int first = EDGES[i & 15];
          int second = EDGES[(i >> 4) & 15];
          float sign = SIGNS[i & 1];
          int[] local = new int[4];
          for (int k = second & 1; k < (first & 3); k++) {
            if (k > 0) {
              local[k - 1] ^= EDGES[9];
            }
          }
          int turn = 0;
          do {
            for (int k = 1; k < local.length; k += 3) {
              if (k > 0) {
                local[k - 1] ^= EDGES[(sign > 0 ? k : 2 * k) + 1];
              }
            }
          } while (++turn < 3);
          out[i] += second + local[i & 3];
        });
    return out;
  }

  static Object onAnObject(Runner host) {
    return new Structures().fill(host);
  }

  private int[] fill(Runner host) {
    host.range(own.length, i -> own[i] = i * i);
    host.range(own.length, this::bump);
    return own;
  }

  private void bump(int i) {
    own[i]++;
  }

  static Object localArrays(Runner host) {
    double[] out = new double[33];
    host.range(
        out.length,
        i -> {
          double[] sums = null;
          for (int turn = 0; turn < 3; turn++) {
            sums = new double[40];
            byte[] steps = {(byte) (100 * i), 3};
            add(i % 2 == 0 ? sums : out, i, steps[0] + turn);
            out[i] += sums[i] / steps.length + (sums == out ? 1 : 0);
          }
          out[i] += sums.length;
        });
    return out;
  }

  private static void add(double[] to, int at, double value) {
    to[at] += value;
  }

  static Object reductions(Runner host) {
    double[] terms =
        new Random(1).doubles(1_300_001, -1, 1).map(x -> Math.pow(x, 21) * 1e9).toArray();
    List<Long> results = new ArrayList<>();
    for (int n : new int[] {-1, 0, 1, 2, 127, 129, 4_097, terms.length}) {
      for (Reduction how : List.of(Reduction.SUM, Reduction.MIN, Reduction.MAX)) {
        results.add(host.run(new Loop.Ints(how, n, i -> (int) terms[i])));
      }
      for (Reduction how :
          List.of(Reduction.SUM_DOUBLE, Reduction.MIN_DOUBLE, Reduction.MAX_DOUBLE)) {
        results.add(host.run(new Loop.Doubles(how, n, i -> n == 2 ? 0 * terms[i] : terms[i])));
      }
    }
    return results;
  }

  /** Each way to fail, with the exception. */
  static Object faults(Runner host) {
    int[][] rows = {null, {}};
    Field absent = rows.length > 0 ? null : new Field(null, null, 0);
    List<String> outcomes = new ArrayList<>();
    for (int way : new int[] {0, 1, 2, 3, 4}) {
      try {
        host.sumLong(
            1,
            i ->
                switch (way) {
                  case 0, 1, 2 -> rows[way][i];
                  case 3 -> (long) absent.scale();
                  default -> new int[] {1, 2}[i + 2];
                });
        outcomes.add("no exception");
      } catch (RuntimeException e) {
        outcomes.add(e.toString());
      }
    }
    return outcomes.toArray();
  }

  static Object hugeConstants(Runner host) {
    double[] out = new double[2];
    host.range(
        out.length,
        i -> {
          double sum = i;
          for (int turn = 0; turn < 3 && sum > 0; turn++) {
            sum *= Math.signum(Math.rint(1e30)) + Math.signum(Math.floor(1e30) + Math.ceil(1e30));
          }
          out[i] = sum + Math.round(1e30f * Math.abs(1f));
        });
    return out;
  }

  /** Each of these looks like a minimum or a maximum to a compiler, but for the sign of zero. */
  static Object choicesOfZero(Runner host) {
    float[] floats = {0f, -0f, 1f, -1f, Float.NaN};
    double[] doubles = {0d, -0d, 1d, -1d, Double.NaN};
    double[][] wide = new double[10][floats.length];
    float[][] narrow = new float[2][floats.length];
    host.range(
        floats.length,
        i -> {
          wide[0][i] = Math.min(0f, floats[i]);
          wide[1][i] = Math.min(floats[i], -0f);
          wide[2][i] = Math.max(-0f, floats[i]);
          wide[3][i] = Math.max(floats[i], 0f);
          float x = floats[i];
          wide[4][i] = x > 0 ? 0d : x;
          float y = floats[i];
          wide[5][i] = y < 0 ? 0d : y;
          double z = doubles[i];
          wide[6][i] = z < 0 ? -0d : z;
          double u = doubles[i];
          wide[7][i] = u > 0 ? -0d : u;
          double v = doubles[i];
          wide[8][i] = v >= 0 ? v : -0d;
          double w = doubles[i];
          wide[9][i] = w <= -0d ? w : 0d;
          double p = doubles[i];
          narrow[0][i] = p > 0 ? 0f : (float) p;
          narrow[1][i] = (float) Math.min(0d, doubles[i]);
        });
    return Arrays.deepToString(new Object[] {wide, narrow});
  }

  /** A compiler may know that these are never negative, and forget that they can be NaN. */
  static Object boundsOfNaN(Runner host) {
    float[] floats = {1f, -2f, Float.NaN};
    boolean[][] above = new boolean[3][floats.length];
    host.range(
        floats.length,
        i -> {
          above[0][i] = Math.abs(floats[i]) >= -1;
          above[1][i] = -5 < floats[i] * floats[i];
          above[2][i] = Math.sqrt(floats[i]) > -1;
        });
    return above;
  }

  static Object inexact(Runner host) {
    double[] out = new double[50];
    host.range(
        out.length,
        i ->
            out[i] =
                Math.exp(Math.sin(i))
                    + Math.log(i + 1)
                    + Math.atan2(i, 2)
                    + Math.pow(i, i == 1 ? Double.NaN : 1.5));
    return out;
  }
}
