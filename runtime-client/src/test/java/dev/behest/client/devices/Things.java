package dev.behest.client.devices;

import java.util.List;

/** Objects for kernels to reach. Public, since programs have other loaders. */
@SuppressWarnings({"ArrayRecordComponent", "MutablePublicArray"})
public final class Things {
  public static final int[] PRIMES = {2, 3, 5, 7, 11};
  public static final double[][] WEIGHTS = {{0.1, -0.0}, {1e300, Double.NaN}};

  private Things() {}

  /** Arrays in a record, one of them behind a method. */
  public record Field(double[] values, int[][] cells, float scale) {
    public double scaled(int i) {
      return values[i] * scale;
    }
  }

  /** A field of each type, which a kernel may set. */
  public static final class Particle {
    public boolean z;
    public byte b;
    public char c;
    public short s;
    public int i;
    public long l;
    public float f;
    public double d;
    public Particle next;

    @Override
    public String toString() {
      return List.of(z, b, (int) c, s, i, l, f, d).toString();
    }
  }
}
