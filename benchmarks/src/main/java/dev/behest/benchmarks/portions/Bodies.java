package dev.behest.benchmarks.portions;

import dev.behest.samples.nbody.NBody;
import dev.behest.samples.nbody.NBody.Vectors;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.cl_mem;

/** The sample {@code nbody}, without its energies. Every form lets the bodies drift in Java. */
final class Bodies implements Workload {
  private final int count;
  private final int steps;
  private final Vectors start;
  private final Vectors places;
  private final Vectors speeds;

  Bodies(int count, int steps) {
    this.count = count;
    this.steps = steps;
    start = NBody.cloud(count);
    places = new Vectors(count);
    speeds = new Vectors(count);
  }

  private static List<double[]> axesOf(Vectors... all) {
    return Stream.of(all).flatMap(each -> Stream.of(each.x(), each.y(), each.z())).toList();
  }

  @Override
  public void prepare(int round) {
    List<double[]> from = axesOf(start, new Vectors(count));
    for (int i = 0; i < from.size(); i++) {
      System.arraycopy(from.get(i), 0, axesOf(places, speeds).get(i), 0, count);
    }
  }

  @Override
  public Object asWritten() {
    NBody.advance(places, speeds, steps);
    return axesOf(speeds).toArray();
  }

  private Object advance(Runnable pullAll) {
    for (int step = 0; step < steps; step++) {
      NBody.drift(places, speeds);
      pullAll.run();
      NBody.drift(places, speeds);
    }
    return axesOf(speeds).toArray();
  }

  @Override
  public Object asStream() {
    return advance(
        () -> IntStream.range(0, count).parallel().forEach(i -> NBody.pull(i, places, speeds)));
  }

  @Override
  public Supplier<Object> byHand() {
    Handwork work = new Handwork("nbody");
    List<double[]> axes = axesOf(places, speeds);
    List<cl_mem> buffers = axes.stream().map(Handwork::bufferFor).toList();
    Object[] arguments = Stream.concat(buffers.stream(), Stream.of(count)).toArray();
    return () -> {
      IntStream.range(3, 6).forEach(i -> work.write(buffers.get(i), axes.get(i)));
      return advance(
          () -> {
            IntStream.range(0, 3).forEach(i -> work.write(buffers.get(i), axes.get(i)));
            work.launch(new long[] {count}, arguments);
            IntStream.range(3, 6).forEach(i -> work.read(buffers.get(i), axes.get(i)));
          });
    };
  }

  @Override
  public Supplier<Object> withAparapi() {
    Pull pull = new Pull(places, speeds);
    return () -> {
      axesOf(speeds).forEach(pull::put);
      return advance(
          () -> {
            axesOf(places).forEach(pull::put);
            pull.runLine(count);
            axesOf(speeds).forEach(pull::get);
          });
    };
  }

  private static final class Pull extends AparapiKernel {
    final int count;
    final double[] x;
    final double[] y;
    final double[] z;
    final double[] vx;
    final double[] vy;
    final double[] vz;

    Pull(Vectors places, Vectors speeds) {
      count = places.x().length;
      x = places.x();
      y = places.y();
      z = places.z();
      vx = speeds.x();
      vy = speeds.y();
      vz = speeds.z();
    }

    @Override
    public void run() {
      int i = getGlobalId();
      if (i < count) {
        double ax = 0;
        double ay = 0;
        double az = 0;
        for (int j = 0; j < count; j++) {
          double dx = x[j] - x[i];
          double dy = y[j] - y[i];
          double dz = z[j] - z[i];
          double squared = dx * dx + dy * dy + dz * dz + 0.01;
          double strength = 1 / (squared * sqrt(squared));
          ax += dx * strength;
          ay += dy * strength;
          az += dz * strength;
        }
        vx[i] = vx[i] + 0.001 / count * ax;
        vy[i] = vy[i] + 0.001 / count * ay;
        vz[i] = vz[i] + 0.001 / count * az;
      }
    }
  }
}
