package dev.behest.samples.nbody;

import dev.behest.InOut;
import dev.behest.Order;
import dev.behest.Parallel;
import dev.behest.samples.Size;
import java.util.Random;

/** A cloud of equal masses collapses under its own gravity. Every body pulls on every other. */
public final class NBody {
  static final double TIME_STEP = 0.001;

  /** Added to each squared distance, so that a close pass does not need a shorter step. */
  static final double SOFTENING = 0.01;

  /** A vector for each body. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Vectors(double[] x, double[] y, double[] z) {
    public Vectors(int count) {
      this(new double[count], new double[count], new double[count]);
    }

    int count() {
      return x.length;
    }
  }

  private NBody() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "nbody",
            args,
            new Size("BODIES", 8192, 2, 10_000_000),
            new Size("STEPS", 10, 1_000_000));
    Vectors places = cloud(sizes[0]);
    Vectors speeds = new Vectors(sizes[0]);
    System.out.println("Energy at the start: " + energy(places, speeds));
    advance(places, speeds, sizes[1]);
    System.out.println("Energy at the end:   " + energy(places, speeds));
  }

  public static Vectors cloud(int count) {
    Random random = new Random(1);
    return new Vectors(
        random.doubles(count).toArray(),
        random.doubles(count).toArray(),
        random.doubles(count).toArray());
  }

  /** Leapfrog: half a step of motion, a whole step of pull, and the other half. */
  @Order
  public static void advance(@InOut Vectors places, @InOut Vectors speeds, int steps) {
    for (int step = 0; step < steps; step++) {
      drift(places, speeds);
      Parallel.range(places.count(), i -> pull(i, places, speeds));
      drift(places, speeds);
    }
  }

  public static void drift(Vectors places, Vectors speeds) {
    for (int i = 0; i < places.count(); i++) {
      places.x[i] += TIME_STEP / 2 * speeds.x[i];
      places.y[i] += TIME_STEP / 2 * speeds.y[i];
      places.z[i] += TIME_STEP / 2 * speeds.z[i];
    }
  }

  public static void pull(int i, Vectors places, Vectors speeds) {
    double ax = 0;
    double ay = 0;
    double az = 0;
    for (int j = 0; j < places.count(); j++) {
      double dx = places.x[j] - places.x[i];
      double dy = places.y[j] - places.y[i];
      double dz = places.z[j] - places.z[i];
      double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
      double strength = 1 / (squared * Math.sqrt(squared));
      ax += dx * strength;
      ay += dy * strength;
      az += dz * strength;
    }
    speeds.x[i] += TIME_STEP / places.count() * ax;
    speeds.y[i] += TIME_STEP / places.count() * ay;
    speeds.z[i] += TIME_STEP / places.count() * az;
  }

  /** The masses add up to 1. */
  @Order
  static double energy(Vectors places, Vectors speeds) {
    return Parallel.sumDouble(places.count(), i -> energyOf(i, places, speeds)) / places.count();
  }

  private static double energyOf(int i, Vectors places, Vectors speeds) {
    double potential = 0;
    for (int j = 0; j < places.count(); j++) {
      double dx = places.x[j] - places.x[i];
      double dy = places.y[j] - places.y[i];
      double dz = places.z[j] - places.z[i];
      potential -= j == i ? 0 : 1 / Math.sqrt(dx * dx + dy * dy + dz * dz + SOFTENING);
    }
    double squaredSpeed =
        speeds.x[i] * speeds.x[i] + speeds.y[i] * speeds.y[i] + speeds.z[i] * speeds.z[i];
    return (squaredSpeed + potential / places.count()) / 2;
  }
}
