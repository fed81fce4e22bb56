import dev.behest.Order;
import dev.behest.Orders;
import java.io.File;

/** A job to watch. Each tile is analysed, and the last two go on until a file appears. */
public class Survey {
  @Order
  static double[] load(int tile) throws InterruptedException {
    Thread.sleep(150 + 20 * (tile % 4));
    double[] pixels = new double[300_000];
    pixels[0] = tile;
    return pixels;
  }

  @Order
  static double analyse(double[] pixels) throws InterruptedException {
    Thread.sleep(350 + 90 * ((int) pixels[0] % 3));
    return pixels[0];
  }

  @Order
  static double calibrate(String text) {
    System.out.println("Reading " + text);
    throw new IllegalArgumentException("No dark frame for " + text);
  }

  @Order
  static double fitModel(double seed, double done, String gate) throws InterruptedException {
    Orders.progress(done);
    while (!new File(gate).exists()) {
      Thread.sleep(20);
    }
    return seed;
  }

  public static void main(String[] args) throws InterruptedException {
    try {
      calibrate(args[0]);
    } catch (IllegalArgumentException e) {
      System.out.println("Going on without it.");
    }
    double sum = 0;
    for (int tile = 0; tile < 16; tile++) {
      sum += analyse(load(tile));
    }
    Orders.progress(0.7);
    System.out.println(fitModel(sum, 0.4, "gate") + fitModel(sum, 0.85, "gate"));
  }
}
