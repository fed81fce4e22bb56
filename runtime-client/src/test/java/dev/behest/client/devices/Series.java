package dev.behest.client.devices;

import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Programs about what is sent to a device, and when it comes back. */
final class Series {
  private Series() {}

  private static void add(Runner host, int[] from, int[] to, int shift) {
    host.range(to.length, i -> to[i] += from[i + shift] + 1);
  }

  /** Breaks its promise, to see the array before and after. */
  static Object peeks(Runner host) {
    int[] a = new int[2000];
    int[] b = new int[2000];
    host.hold("peeks");
    add(host, a, b, 0);
    add(host, b, a, 0);
    long sum = host.sumLong(a.length, i -> a[i]);
    int before = a[0];
    host.release("peeks");
    return List.of(sum, before, a[0]);
  }

  /** Breaks its promise too. */
  static Object changesAConstant(Runner host) {
    int[] table = {5};
    int[] out = new int[1];
    host.promiseConstant(table);
    add(host, table, out, 0);
    table[0] = 100;
    add(host, table, out, 0);
    return out[0];
  }

  static Object steps(Runner host) {
    return steps(host, 2000, 40);
  }

  static Object longerThanAStay(Runner host) {
    return steps(host, 3, Stay.MOST_CALLS + 3);
  }

  private static Object steps(Runner host, int size, int count) {
    int[][] pair = new int[2][size];
    host.hold("long");
    for (int step = 0; step < count; step++) {
      add(host, pair[step % 2], pair[1 - step % 2], 0);
    }
    host.release("long");
    return pair;
  }

  /** The heap grows under arrays that have been written, and arrays span many transfers. */
  static Object growing(Runner host) {
    int[][] arrays = new int[6][];
    Arrays.setAll(arrays, k -> new Random(k).ints(700_001 - 70_001 * k).toArray());
    host.promiseConstant(arrays[0]);
    boolean[] flags = new boolean[3_000_001];
    for (int pass = 0; pass < 3; pass++) {
      host.hold("growing");
      for (int k = 1; k < arrays.length; k++) {
        add(host, arrays[k - 1], arrays[k], k);
      }
      int[] last = arrays[5];
      host.range(flags.length, i -> flags[i] ^= last[i % last.length] % 3 == 0);
      host.release("growing");
    }
    return List.of(Arrays.deepHashCode(arrays), Arrays.hashCode(flags));
  }

  static Object faultInTheMiddle(Runner host) {
    int[] a = new int[50];
    int[] b = new int[50];
    try {
      host.hold("fault");
      for (int step = 0; step < 30; step++) {
        add(host, a, b, 0);
        add(host, b, a, step == 20 ? -1 : 0);
      }
      host.release("fault");
      return "no exception";
    } catch (IndexOutOfBoundsException e) {
      host.release("fault");
      return Arrays.toString(a) + Arrays.toString(b);
    }
  }

  static Object longCalls(Runner host) {
    int[] out = new int[3000];
    List<Long> results = new ArrayList<>();
    host.range(out.length, i -> out[i] += i);
    host.run(new Loop.Grid(100, 30, (row, column) -> out[30 * row + column] += row));
    results.add(host.sumLong(out.length, i -> ++out[i]));
    results.add(host.run(new Loop.Doubles(Reduction.SUM_DOUBLE, out.length, i -> 0.1 * out[i])));
    return List.of(results, Arrays.toString(out));
  }
}
