import dev.behest.*;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.logging.Logger;
import java.util.stream.*;

/** Procedures that look as if they might break the rule, and keep it. */
public class Right {
  enum Color {
    RED, GREEN;

    static final Map<String, Color> BY_NAME = new HashMap<>();

    static {
      for (Color color : values()) BY_NAME.put(color.name(), color);
    }
  }

  static final class Grid implements Iterable<int[]> {
    int[][] rows;
    transient int cachedSum;
    transient List<Integer> scratch;

    Grid(int[][] rows) { this.rows = rows; }

    Grid(Grid other) {
      rows = other.rows;
      rows = Arrays.stream(rows).map(int[]::clone).toArray(int[][]::new);
    }

    Grid copy() { return new Grid(deepCopy(rows)); }
    void set(int value) { rows[0][0] = value; }

    int sum() {
      if (scratch == null) scratch = new ArrayList<>();
      scratch.add(1);
      return cachedSum = rows[0][0];
    }

    public Iterator<int[]> iterator() {
      return new Iterator<>() {
        int at;
        public boolean hasNext() { return at < rows.length; }
        public int[] next() { return rows[at++]; }
      };
    }
  }

  static final Logger LOG = Logger.getLogger("right");
  static final System.Logger SYSTEM_LOG = System.getLogger("right");
  static final int[] SQUARES = new int[8];
  static final int[] CUBES = new int[8];
  static final List<String> WORDS = new ArrayList<>(List.of("a", "b"));
  static final ThreadLocal<int[]> SCRATCH = ThreadLocal.withInitial(() -> new int[1]);
  static final Properties PROPERTIES = System.getProperties();
  static int neverAssignedAgain = 3;
  static int usedByMainAlone;

  static {
    fillSquares();
    IntStream.range(0, 8).forEach(i -> CUBES[i] = i * i * i);
  }

  static void fillSquares() {
    for (int i = 0; i < 8; i++) SQUARES[i] = i * i;
  }

  static int[][] deepCopy(int[][] grid) {
    int[][] copy = grid.clone();
    for (int i = 0; i < copy.length; i++) copy[i] = copy[i].clone();
    return copy;
  }

  static int[] sorted(int[] values, boolean inPlace) {
    int[] target = inPlace ? values : values.clone();
    Arrays.sort(target);
    return target;
  }

  static <T> T same(T value) { return value; }
  static void bump(int[] values) { values[0]++; }

  @Order static void marked(@InOut int[] values, int[] by) { values[0] += by[0]; }
  @Order static int[] echo(int[] values) { return values; }
  @Order static void ownGenerator(@InOut Random random) { random.nextInt(); }
  @Order static void plainCall(Path file, int[] values) throws Exception { values[0] = usedByMainAlone++; java.nio.file.Files.delete(file); }

  @Order
  static int copies(int[] values, List<Integer> list) {
    bump(values.clone());
    Arrays.sort(Arrays.copyOf(values, 2));
    Collections.sort(new ArrayList<>(list));
    list.stream().sorted().collect(Collectors.toList()).add(1);
    list.toArray()[0] = 1;
    marked(values.clone(), values);
    int first = same(values)[0];
    same(new int[1])[0] = first;
    values = values.clone();
    values[0] = 7;
    return sorted(values, true)[0];
  }

  @Order static int flag(int[] values) { return sorted(values, false)[0]; }

  @Order
  static int copyOnWrite(int[] values) {
    int[] result = values;
    for (int i = 0; i < values.length; i++) {
      if (result == values) result = values.clone();
      result[i] = i;
    }
    return result[1];
  }

  @Order
  static int deep(int[][] rows, Grid grid) {
    deepCopy(rows)[0][0] = 5;
    int[][] other = new int[rows.length][];
    Arrays.setAll(other, i -> rows[i].clone());
    other[0][0] = 6;
    List<int[]> list = new ArrayList<>(Arrays.asList(rows));
    list.replaceAll(int[]::clone);
    list.get(0)[0] = 7;
    Arrays.stream(rows).map(int[]::clone).forEach(Right::bump);
    grid.copy().set(8);
    new Grid(grid).set(9);
    int sum = grid.sum();
    for (int[] row : grid) sum += row[0];
    return sum;
  }

  @Order
  static int groups(List<int[]> rows) {
    Map<int[], List<Integer>> byRow = new HashMap<>();
    Map<int[], Integer> counts = new HashMap<>();
    Deque<int[]> queue = new ArrayDeque<>(rows);
    while (!queue.isEmpty()) {
      int[] row = queue.poll();
      byRow.computeIfAbsent(row, _ -> new ArrayList<>()).add(1);
      counts.put(row, 1);
    }
    for (var entry : counts.entrySet()) entry.setValue(2);
    return byRow.size();
  }

  @Order
  static int swapsItsOwn(int[] start) {
    int[] cur = start.clone();
    int[] next = new int[start.length];
    for (int i = 0; i < 3; i++) {
      next[0] = cur[0] + 1;
      int[] old = cur;
      cur = next;
      next = old;
    }
    return cur[0];
  }

  @Order
  static int statics(Color color, DayOfWeek day, long seed) {
    LOG.fine("fine");
    SYSTEM_LOG.log(System.Logger.Level.DEBUG, "debug");
    System.out.append("");
    PROPERTIES.remove("no such property");
    assert seed > 0;
    Color.values()[0] = null;
    SQUARES.clone()[0] = 1;
    new ArrayList<>(WORDS).clear();
    SCRATCH.get()[0] = 1;
    int zero = (int) Math.random() + ThreadLocalRandom.current().nextInt(1);
    int weekend = switch (day) { case SUNDAY -> 1; default -> 0; };
    return zero + weekend + SQUARES[2] + CUBES[2] + neverAssignedAgain + Color.BY_NAME.size()
        + new Random(seed).nextInt(10);
  }

  public static void main(String[] args) {
    usedByMainAlone++;
    int[] values = {3, 1, 2};
    int[][] rows = {{1}, {2}};
    System.out.println(copies(values, List.of(2, 1)));
    System.out.println(flag(values) + " " + copyOnWrite(values) + " " + swapsItsOwn(values));
    System.out.println(deep(rows, new Grid(rows)) + " " + groups(List.of(rows)));
    System.out.println(statics(Color.RED, DayOfWeek.SUNDAY, 1));
  }
}
