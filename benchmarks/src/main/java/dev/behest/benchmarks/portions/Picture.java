package dev.behest.benchmarks.portions;

import dev.behest.samples.mandelbrot.Mandelbrot;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jocl.cl_mem;

/** The sample {@code mandelbrot}, without its file. */
record Picture(int side, int limit) implements Workload {
  @Override
  public Object asWritten() {
    return Mandelbrot.bands(side, limit);
  }

  @Override
  public Object asStream() {
    int[] colours = new int[side * side];
    IntStream.range(0, colours.length)
        .parallel()
        .forEach(
            i -> colours[i] = Mandelbrot.colour(i / side, i % side, Mandelbrot.SPAN / side, limit));
    return colours;
  }

  @Override
  public Supplier<Object> byHand() {
    Handwork work = new Handwork("mandelbrot");
    cl_mem buffer = Handwork.bufferFor(new int[side * side]);
    return () -> {
      work.launch(new long[] {side, side}, buffer, side, Mandelbrot.SPAN / side, limit);
      int[] colours = new int[side * side];
      work.read(buffer, colours);
      return colours;
    };
  }

  @Override
  public Supplier<Object> withAparapi() {
    Pixels pixels = new Pixels(side, limit);
    return () -> {
      pixels.runGrid(side, side, 1);
      pixels.get(pixels.colours);
      return pixels.colours;
    };
  }

  private static final class Pixels extends AparapiKernel {
    final int side;
    final int limit;
    final double pixel;
    final int[] colours;

    Pixels(int side, int limit) {
      this.side = side;
      this.limit = limit;
      pixel = Mandelbrot.SPAN / side;
      colours = new int[side * side];
    }

    @Override
    public void run() {
      if (getGlobalId(0) < side && getGlobalId(1) < side) {
        double real = (getGlobalId(0) + 0.5) * pixel - 2;
        double imaginary = 1.25 - (getGlobalId(1) + 0.5) * pixel;
        double x = 0;
        double y = 0;
        int steps = 0;
        while (steps < limit && x * x + y * y <= 4) {
          double nextX = x * x - y * y + real;
          y = 2 * x * y + imaginary;
          x = nextX;
          steps++;
        }
        int glow = min(255, 6 * steps);
        colours[getGlobalId(1) * side + getGlobalId(0)] =
            steps == limit ? 0 : (glow << 16) | (glow << 8) | 96;
      }
    }
  }
}
