package dev.behest.benchmarks.portions;

import dev.behest.samples.heat.Heat;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jocl.cl_mem;

/** The sample {@code heat}. */
record Plate(int side, int steps) implements Workload {
  @Override
  public Object asWritten() {
    return Heat.warm(side, steps);
  }

  private double[] cold() {
    double[] plate = new double[side * side];
    Arrays.fill(plate, 0, side, 100);
    return plate;
  }

  @Override
  public Object asStream() {
    double[][] plates = {cold(), cold()};
    for (int step = 0; step < steps; step++) {
      double[] now = plates[step % 2];
      double[] next = plates[1 - step % 2];
      IntStream.range(1, side - 1)
          .parallel()
          .forEach(
              row -> {
                for (int at = row * side + 1; at < (row + 1) * side - 1; at++) {
                  next[at] = (now[at - side] + now[at - 1] + now[at + 1] + now[at + side]) / 4;
                }
              });
    }
    return plates[steps % 2];
  }

  @Override
  public Supplier<Object> byHand() {
    Handwork work = new Handwork("heat");
    cl_mem[] plates = {Handwork.bufferFor(cold()), Handwork.bufferFor(cold())};
    return () -> {
      double[] plate = cold();
      work.write(plates[0], plate);
      work.write(plates[1], plate);
      for (int step = 0; step < steps; step++) {
        work.launch(new long[] {side - 2, side - 2}, plates[step % 2], plates[1 - step % 2], side);
      }
      work.read(plates[steps % 2], plate);
      return plate;
    };
  }

  @Override
  public Supplier<Object> withAparapi() {
    Stencil stencil = new Stencil(side);
    return () -> {
      stencil.even = cold();
      stencil.odd = cold();
      stencil.put(stencil.even).put(stencil.odd);
      stencil.runGrid(side - 2, side - 2, steps);
      double[] plate = steps % 2 == 0 ? stencil.even : stencil.odd;
      stencil.get(plate);
      return plate;
    };
  }

  private static final class Stencil extends AparapiKernel {
    final int side;
    double[] even = {};
    double[] odd = {};

    Stencil(int side) {
      this.side = side;
    }

    @Override
    public void run() {
      if (getGlobalId(0) < side - 2 && getGlobalId(1) < side - 2) {
        int at = (getGlobalId(1) + 1) * side + getGlobalId(0) + 1;
        if (getPassId() % 2 == 0) {
          odd[at] = (even[at - side] + even[at - 1] + even[at + 1] + even[at + side]) / 4;
        } else {
          even[at] = (odd[at - side] + odd[at - 1] + odd[at + 1] + odd[at + side]) / 4;
        }
      }
    }
  }
}
