package dev.behest.benchmarks.portions;

import dev.behest.samples.matrix.Matrix;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jocl.cl_mem;

/** The sample {@code matrix}. The kernels take flat arrays, so the rows are copied to and fro. */
final class Product implements Workload {
  private final int n;
  private final double[][] left;
  private final double[][] right;

  Product(int n) {
    this.n = n;
    left = Matrix.random(n, 1);
    right = Matrix.random(n, 2);
  }

  @Override
  public void prepare(int round) {
    left[0][0] = round;
    right[0][0] = round;
  }

  @Override
  public Object asWritten() {
    return Matrix.multiply(left, right);
  }

  @Override
  public Object asStream() {
    double[][] product = new double[n][n];
    IntStream.range(0, n)
        .parallel()
        .forEach(
            row -> {
              for (int column = 0; column < n; column++) {
                double sum = 0;
                for (int k = 0; k < n; k++) {
                  sum += left[row][k] * right[k][column];
                }
                product[row][column] = sum;
              }
            });
    return product;
  }

  private double[] flatten(double[][] rows, double[] flat) {
    for (int row = 0; row < n; row++) {
      System.arraycopy(rows[row], 0, flat, row * n, n);
    }
    return flat;
  }

  private double[][] rowsOf(double[] flat) {
    double[][] rows = new double[n][];
    Arrays.setAll(rows, row -> Arrays.copyOfRange(flat, row * n, (row + 1) * n));
    return rows;
  }

  @Override
  public Supplier<Object> byHand() {
    Handwork work = new Handwork("matrix");
    double[] flat = new double[n * n];
    cl_mem a = Handwork.bufferFor(flat);
    cl_mem b = Handwork.bufferFor(flat);
    cl_mem c = Handwork.bufferFor(flat);
    return () -> {
      work.write(a, flatten(left, flat));
      work.write(b, flatten(right, flat));
      work.launch(new long[] {n, n}, a, b, c, n);
      work.read(c, flat);
      return rowsOf(flat);
    };
  }

  @Override
  public Supplier<Object> withAparapi() {
    Entries entries = new Entries(n);
    return () -> {
      entries.put(flatten(left, entries.a)).put(flatten(right, entries.b));
      entries.runGrid(n, n, 1);
      entries.get(entries.c);
      return rowsOf(entries.c);
    };
  }

  private static final class Entries extends AparapiKernel {
    final int n;
    final double[] a;
    final double[] b;
    final double[] c;

    Entries(int n) {
      this.n = n;
      a = new double[n * n];
      b = new double[n * n];
      c = new double[n * n];
    }

    @Override
    public void run() {
      int row = getGlobalId(1);
      int column = getGlobalId(0);
      if (row < n && column < n) {
        double sum = 0;
        for (int k = 0; k < n; k++) {
          sum += a[row * n + k] * b[k * n + column];
        }
        c[row * n + column] = sum;
      }
    }
  }
}
