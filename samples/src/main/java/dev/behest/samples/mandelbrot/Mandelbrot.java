package dev.behest.samples.mandelbrot;

import dev.behest.Order;
import dev.behest.Parallel;
import dev.behest.samples.Size;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** Draws the Mandelbrot set, from -2 - 1.25i to 0.5 + 1.25i, into a PNG file. */
public final class Mandelbrot {
  public static final double SPAN = 2.5;

  private static final String FILE = "mandelbrot.png";
  private static final int BAND_ROWS = 256;

  private Mandelbrot() {}

  public static void main(String[] args) throws IOException {
    int[] sizes =
        Size.parseOrExit(
            "mandelbrot", args, new Size("SIDE", 2048, 16_384), new Size("LIMIT", 1000, 1_000_000));
    int side = sizes[0];
    int[][] bands = bands(side, sizes[1]);
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    long inside = 0;
    for (int i = 0; i < bands.length; i++) {
      image.setRGB(0, i * BAND_ROWS, side, bands[i].length / side, bands[i], 0, side);
      inside += countBlack(bands[i]);
    }
    ImageIO.write(image, "png", new File(FILE));
    System.out.println(
        "Wrote " + FILE + ". The set's area is about " + SPAN * SPAN * inside / side / side);
  }

  /** Returns the picture's colours, some rows to an array. */
  public static int[][] bands(int side, int limit) {
    int[][] bands = new int[Math.ceilDiv(side, BAND_ROWS)][];
    for (int i = 0; i < bands.length; i++) {
      bands[i] = band(i * BAND_ROWS, Math.min(BAND_ROWS, side - i * BAND_ROWS), side, limit);
    }
    return bands;
  }

  @Order
  static int[] band(int top, int rows, int side, int limit) {
    int[] colours = new int[rows * side];
    double pixel = SPAN / side;
    Parallel.range(
        rows,
        side,
        (row, column) -> colours[row * side + column] = colour(top + row, column, pixel, limit));
    return colours;
  }

  /** Only a point that never escapes is black. */
  public static int colour(int row, int column, double pixel, int limit) {
    int steps = steps((column + 0.5) * pixel - 2, SPAN / 2 - (row + 0.5) * pixel, limit);
    int glow = Math.min(255, 6 * steps);
    return steps == limit ? 0 : (glow << 16) | (glow << 8) | 96;
  }

  private static int steps(double real, double imaginary, int limit) {
    double x = 0;
    double y = 0;
    int steps = 0;
    while (steps < limit && x * x + y * y <= 4) {
      double nextX = x * x - y * y + real;
      y = 2 * x * y + imaginary;
      x = nextX;
      steps++;
    }
    return steps;
  }

  static long countBlack(int[] colours) {
    return Arrays.stream(colours).filter(colour -> colour == 0).count();
  }
}
