import dev.behest.*;
import java.util.*;
import java.util.concurrent.*;

/** Shapes whose four calls to meet can only end if they overlap. */
public class Together {
  record Range(int from, int to) {
    int size() {
      return to - from;
    }
  }

  final int offset;

  Together(int offset) {
    this.offset = offset;
  }

  static void awaitTheOthers() {
    try {
      ((CyclicBarrier) System.getProperties().get("barrier")).await(20, TimeUnit.SECONDS);
    } catch (InterruptedException | BrokenBarrierException | TimeoutException e) {
      throw new IllegalStateException("The calls did not overlap", e);
    }
  }

  @Order
  static int meet(int n) {
    awaitTheOthers();
    return n;
  }

  @Order
  static void meetQuietly(int n) {
    awaitTheOthers();
  }

  @Order
  static int meetWith(int[] values, Range range, String text) {
    awaitTheOthers();
    return values[0];
  }

  @Order
  static void meetInto(int n, @Out Data<Integer> box) {
    awaitTheOthers();
    box.set(n);
  }

  @Order
  int meetOffset() {
    awaitTheOthers();
    return offset;
  }

  @Order
  static int add(int a, int b) {
    return a + b;
  }

  @Order
  static double addWide(long a, Object b, double c, Integer d) {
    return a + (Integer) b + c + d;
  }

  @Order
  static int pass(int n) {
    return meet(n);
  }

  static int half(int n) {
    return n < 2 ? 0 : 1 + half(n - 2);
  }

  static int locals() {
    int a = meet(1);
    int b = meet(half(4));
    int c = meet(Math.max(2, 3));
    int d = meet(4);
    return a + b + c + d;
  }

  static int sum(List<Data<Integer>> boxes) {
    return boxes.stream().mapToInt(Data::get).sum();
  }

  static Data<Integer> launch(int n) {
    return Data.of(meet(n));
  }

  static int data() {
    List<Data<Integer>> boxes = new LinkedList<>();
    for (int i = 1; i <= 4; i++) boxes.add(launch(i));
    return sum(boxes);
  }

  static int dataChain() {
    List<Data<Integer>> boxes = new LinkedList<>();
    for (int i = 1; i <= 4; i++) {
      Data<Integer> first = Data.of(add(meet(i), 0));
      boxes.add(Data.of(add(first.get(), first.get())));
    }
    return sum(boxes);
  }

  static int outBoxes() {
    List<Data<Integer>> boxes = new LinkedList<>();
    for (int i = 1; i <= 4; i++) {
      Data<Integer> box = Data.empty();
      meetInto(i, box);
      boxes.add(box);
    }
    return sum(boxes);
  }

  static String voidLoop() {
    for (int i : List.of(1, 2, 3, 4)) meetQuietly(i);
    return "done";
  }

  static int freshArguments() {
    int[] all = {1, 2, 3, 4};
    Range range = new Range(0, 4);
    int a = meetWith(all, range, "a");
    int b = meetWith(Arrays.copyOfRange(all, 1, range.size()), new Range(1, 2), "b" + range.to());
    int[] copy = all.clone();
    copy[0] = 3;
    int c = meetWith(copy, range, "c");
    int d = meetWith(new int[] {4}, range, "d");
    return a + b + c + d;
  }

  static int listReads(List<Integer> list) {
    return add(add(meet(list.get(0)), meet(list.get(1))), add(meet(list.get(2)), meet(list.size())));
  }

  static int insideTry() {
    try {
      int a = meet(1);
      int b = meet(2);
      for (int i = 0; i < 2; i++) meetQuietly(i);
      return a + b + 7;
    } catch (ArithmeticException e) {
      return -1;
    }
  }

  static int afterQuickResult() {
    int a = meet(1);
    int two = add(1, 1);
    int b = meet(two + 0);
    int c = meet(two + 1);
    int d = meet(two + 2);
    return a + b + c + d;
  }

  static int instances() {
    int a = new Together(1).meetOffset();
    int b = new Together(2).meetOffset();
    int c = new Together(3).meetOffset();
    int d = new Together(4).meetOffset();
    return a + b + c + d;
  }

  @Order
  static void meetAndFill(@InOut int[] row, int value, int[] shared) {
    awaitTheOthers();
    Arrays.fill(row, value + shared[0]);
  }

  /** Only the longest diagonal of a 4 by 4 grid has four cells. */
  @Order
  static int cell(int up, int left, boolean meets) {
    if (meets) awaitTheOthers();
    return up + left;
  }

  static int first(int[][] table, int row) {
    return table[row][0];
  }

  static Object array(int[] into) {
    int[][] table = {{1}, {2}, {3}, {4}};
    for (int i = 0; i < into.length; i++) into[i] = meet(first(table, i));
    return Arrays.stream(into).sum();
  }

  static Object wavefront() {
    int[][] grid = new int[5][5];
    Arrays.fill(grid[0], 1);
    for (int i = 1; i < 5; i++) {
      grid[i][0] = 1;
      for (int j = 1; j < 5; j++) grid[i][j] = cell(grid[i - 1][j], grid[i][j - 1], i + j == 5);
    }
    return grid[4][4];
  }

  static Object list() {
    List<Integer> inputs = new ArrayList<>(List.of(1, 2, 3, 4));
    List<Integer> results = new ArrayList<>();
    System.out.flush();
    for (int input : inputs) {
      results.add(meet(input));
      results.set(results.size() - 1, add(results.get(results.size() - 1), 1));
    }
    return results.stream().mapToInt(n -> n).sum();
  }

  static Object map() {
    Map<String, Integer> inputs = new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3, "d", 4));
    Map<String, Integer> results = new HashMap<>();
    for (var input : inputs.entrySet()) results.put(input.getKey(), meet(input.getValue()));
    return results.get("a") + results.get("d");
  }

  static Object accumulations() {
    double sum = 0;
    int best = 0;
    int[] total = {0};
    for (int i = 1; i <= 4; i++) {
      int n = meet(i);
      sum += 12.0 / n;
      best = Math.max(best, n / 2);
      total[0] += -n;
    }
    return sum + best + total[0];
  }

  static Object inOut() {
    int[][] rows = new int[4][2];
    int[] shared = {1};
    for (int i = 0; i < rows.length; i++) meetAndFill(rows[i], i, shared);
    return rows[0][0] + rows[3][1];
  }

  static final int[] BASE = {1};

  static int[] made(int n) {
    return new int[] {BASE[0] * n + new Random(n).nextInt(1)};
  }

  static Object everydayCalls() {
    Random seeds = new Random(1);
    Map<String, Integer> results = new HashMap<>();
    int[] all = new int[4];
    System.out.flush();
    for (int i = 0; i < 4; i++) {
      all[i] = meetWith(made(i + seeds.nextInt(1)), new Range(0, new ArrayList<>(List.of(1)).size()), String.format("%d", i));
      System.out.printf("%d ", i);
      if (!results.containsKey("k" + i / 2)) results.put("k" + i / 2, Integer.max(all[i], 1));
      seeds = new Random(i);
    }
    return results.get("k0") + results.get("k1");
  }

  static Object printing() {
    for (int i = 1; i <= 4; i++) {
      System.out.print("+");
      System.out.print(meet(i));
    }
    return "";
  }

  static long portion() {
    return Parallel.sumLong(
        4,
        i -> {
          awaitTheOthers();
          return i;
        });
  }

  public static void main(String[] args) {
    System.out.println(
        switch (args[0]) {
          case "locals" -> locals();
          case "arguments" -> add(add(meet(1), meet(2)), add(meet(3), meet(4)));
          case "converted" -> addWide(meet(1), meet(2), meet(3), meet(4));
          case "data" -> data();
          case "dataChain" -> dataChain();
          case "outBoxes" -> outBoxes();
          case "returned" -> add(add(pass(1), pass(2)), add(pass(3), pass(4)));
          case "voidLoop" -> voidLoop();
          case "freshArguments" -> freshArguments();
          case "listReads" -> listReads(new ArrayList<>(List.of(1, 2, 3, 0)));
          case "insideTry" -> insideTry();
          case "afterQuickResult" -> afterQuickResult();
          case "instances" -> instances();
          case "expression" -> meet(1) + meet(2) * meet(3) - meet(4);
          case "array" -> array(new int[4]);
          case "wavefront" -> wavefront();
          case "list" -> list();
          case "map" -> map();
          case "accumulations" -> accumulations();
          case "inOut" -> inOut();
          case "printing" -> printing();
          case "everydayCalls" -> everydayCalls();
          case "portion" -> portion();
          default -> "unknown shape";
        });
  }
}
