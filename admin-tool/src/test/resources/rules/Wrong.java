import dev.behest.*;
import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

/** Each line that ends in a tag must get that error, and no other line any. */
public class Wrong {
  static class Node {
    int value;
    Node next;
    List<int[]> rows = new ArrayList<>();

    List<int[]> rows() { return rows; }
    void visit() {}
  }

  static class Counting extends Node {
    @Override void visit() { value++; } // WritesParameter
  }

  static final class Sorter {
    final int[] values;
    Sorter(int[] values) { this.values = values; }
    void run() { Arrays.sort(values); } // WritesParameter
  }

  static int calls;
  static int size = 1;
  static final int[] TABLE = new int[4];
  static final List<String> NAMES = new ArrayList<>();
  static final Map<Integer, Long> MEMO = new HashMap<>();
  static final Random RANDOM = new Random(1);
  static final Node ROOT = new Node();
  int count;

  static Node root() { return ROOT; }
  static void clear(int[] values) { values[0] = 0; } // WritesParameter
  static void step(double[] from, double[] to) { to[0] = from[0]; } // WritesParameter
  static Node last(Node node) { return node.next == null ? node : last(node.next); }

  @Order static void marked(@InOut int[] values) { values[0]++; }
  @Order static void fill(@Out Data<Integer> box) { box.set(1); }

  @Order static void element(int[] values) { values[0] = 1; } // WritesParameter
  @Order static void inner(double[][] grid) { grid[1][2] += 1; } // WritesParameter
  @Order static void field(Node node) { node.next.value = 1; } // WritesParameter
  @Order void self() { count++; } // WritesParameter
  @Order static void helper(int[] values) { clear(values); }
  @Order static void recursive(Node node) { last(node).value = 1; } // WritesParameter
  @Order static void override(Node node) { node.visit(); }
  @Order static void wrapped(int[] values) { new Sorter(values).run(); }
  @Order static void getter(Node node) { node.rows().get(0)[0] = 1; } // WritesParameter
  @Order static void shallow(int[][] grid) { grid.clone()[0][0] = 1; } // WritesParameter
  @Order static void add(List<String> words) { words.add("a"); } // WritesParameter
  @Order static void view(Map<String, String> map) { map.keySet().remove("a"); } // WritesParameter
  @Order static void sort(List<String> words) { Collections.sort(words); } // WritesParameter
  @Order static void fillAll(long[] values) { Arrays.fill(values, 1); } // WritesParameter
  @Order static void copy(int[] to) { System.arraycopy(new int[1], 0, to, 0, 1); } // WritesParameter
  @Order static void append(StringBuilder text) { text.append(1); } // WritesParameter
  @Order static void atomic(AtomicLong total) { total.incrementAndGet(); } // WritesParameter
  @Order static void box(Data<Integer> box) { box.set(1); } // WritesParameter
  @Order static void passOn(int[] values) { marked(values); } // WritesParameter
  @Order static void passBox(Data<Integer> box) { fill(box); } // WritesParameter
  @Order static void portion(int[] out) { Parallel.range(1, i -> out[i] = i); } // WritesParameter
  @Order static void each(List<Node> all) { all.forEach(node -> node.value++); } // WritesParameter
  @Order static void bound(List<String> out) { Stream.of("a").forEach(out::add); } // WritesParameter
  @Order static void unbound(List<int[]> all) { all.forEach(Arrays::sort); } // WritesParameter

  @Order
  static void loop(List<Node> nodes) {
    for (Node node : nodes) {
      node.value = 0; // WritesParameter
    }
  }

  @Order
  static void entries(Map<String, Integer> map) {
    for (var entry : map.entrySet()) entry.setValue(0); // WritesParameter
  }

  @Order
  static void anonymous(int[] values) {
    new Thread(new Runnable() {
      public void run() { values[0] = 1; } // WritesParameter
    }).start();
  }

  @Order
  static double[] swap(double[] cur, int steps) {
    double[] next = cur.clone();
    for (int i = 0; i < steps; i++) {
      step(cur, next);
      double[] old = cur;
      cur = next;
      next = old;
    }
    return cur;
  }

  @Order static void counts() { calls++; } // WritesStatic
  @Order static void memo(int n) { MEMO.put(n, 1L); } // WritesStatic
  @Order static int readsField() { return size; } // ReadsMutableStatic
  @Order static int readsTable() { return TABLE[0]; } // ReadsMutableStatic
  @Order static int readsList() { return NAMES.size(); } // ReadsMutableStatic
  @Order static int readsObject() { return ROOT.value; } // ReadsMutableStatic
  @Order static int drawsStatic() { return RANDOM.nextInt(); } // SharedRandom
  @Order static double draws(Random random) { return random.nextDouble(); } // SharedRandom
  @Order static void shuffles(Random r) { Collections.shuffle(new ArrayList<>(), r); } // SharedRandom

  @Order static void reads(BufferedReader in) {} // CannotTravel
  @Order static void prints(PrintStream out) {} // CannotTravel
  @Order static void joins(Thread[] threads) {} // CannotTravel
  @Order static void runs(ForkJoinPool pool) {} // CannotTravel
  @Order static void asks(java.sql.Connection connection) {} // CannotTravel
  @Order static IntStream streams() { return IntStream.empty(); } // CannotTravel

  public static void main(String[] args) {
    size = args.length;
    Arrays.fill(TABLE, 1);
    NAMES.add("a");
    root().value = 1;
  }
}
