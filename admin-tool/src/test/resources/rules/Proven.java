import dev.behest.*;
import java.util.*;

/** The procedures whose names start with "reads" must get a proof, and the others must not. */
public class Proven {
  static class Shape {
    double[] sides;
    transient double cached;

    double first() { return sides[0]; }
  }

  static final class Holder {
    int[] values;
  }

  static final class Noisy {
    int count;
    @Override public String toString() { return "" + count++; }
  }

  @Order static double readsFields(Shape shape) { return Math.sqrt(shape.first()); }
  @Order static int[] readsAndReturns(int[] values) { return values; }
  @Order static void readsOne(int[] a, @InOut int[] b) { b[0] = a[0]; }
  @Order static long readsInPortion(int[] values) { return Parallel.sumLong(1, i -> values[i]); }

  @Order
  static int readsCopies(int[][] rows, List<int[]> list, Map<String, int[]> map) {
    int[] copy = rows[0].clone();
    System.arraycopy(map.get("a"), 0, copy, 0, 1);
    Arrays.sort(copy);
    List<int[]> kept = new ArrayList<>();
    for (int[] row : list) kept.add(row);
    System.out.println("sum " + copy[0]);
    return kept.get(0)[0];
  }

  @Order static void sometimes(int[] values, boolean own) { (own ? new int[1] : values)[0] = 1; }
  @Order static void reflects(int[] values) { java.lang.reflect.Array.setInt(values, 0, 1); }
  @Order static void caches(Shape shape) { shape.cached = 1; }
  @Order static String prints(Noisy noisy) { return String.valueOf(noisy); }
  @Order static boolean hashes(Noisy noisy) { return new HashSet<Object>().add(noisy); }
  @Order static void locks(Shape shape) { synchronized (shape) {} }
  @Order static void orders(int[] values) { reflects(values); }
  @Order static void stores(int[] values, @InOut Holder holder) { holder.values = values; }
  @Order static void lends(int[] values) { java.nio.IntBuffer.wrap(values).put(1); }

  @Order
  static void storesAfterEscaping(int[] values) {
    Holder holder = new Holder();
    System.getProperties().put("holder", holder);
    holder.values = values;
  }

  @Order
  static void mixes(int[] values) {
    int[][] both = {new int[1], values};
    both[1][0] = 1;
  }
}
