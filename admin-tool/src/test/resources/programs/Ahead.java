import dev.behest.*;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

/** Loops and streams that use each result at once, and whose first four calls must overlap. */
public class Ahead {
  record Range(int from, int to) {
    Range {
      if (from > to) throw new IllegalArgumentException("empty");
    }
  }

  record Job(String name, double[] weights) {}

  sealed interface Shape permits Square, Circle {}

  record Square(int side) implements Shape {}

  record Circle(int radius) implements Shape {}

  enum Colour {
    RED,
    GREEN,
    BLUE,
    BLACK
  }

  static class Total {
    long sum;
    final double[] bins = new double[8];

    void add(long value) {
      sum += value;
      bins[(int) (value % 8)]++;
    }

    @Override
    public String toString() {
      return "" + sum;
    }
  }

  static class Settings implements Cloneable {
    int level;
    double rate = 0.5;

    Settings withLevel(int level) throws CloneNotSupportedException {
      Settings copy = (Settings) clone();
      copy.level = level;
      return copy;
    }

    @Order
    int run(int n) {
      return meet(level + n);
    }
  }

  static final class Xorshift {
    long state = 7;

    int next(int bound) {
      state ^= state << 13;
      state ^= state >>> 7;
      state ^= state << 17;
      return (int) Math.floorMod(state, (long) bound);
    }
  }

  static final class Upto implements Iterable<Integer> {
    @Override
    public Iterator<Integer> iterator() {
      return new Iterator<>() {
        int at;

        @Override
        public boolean hasNext() {
          return at < 4;
        }

        @Override
        public Integer next() {
          return ++at;
        }
      };
    }
  }

  static final List<Integer> FOUR = List.of(1, 2, 3, 4);
  static int hits;

  final int[] inputs = {1, 2, 3, 4};
  final Total own = new Total();

  /** The test makes this look-up a barrier. */
  static void awaitTheOthers() {
    System.getProperty("test.barrier");
  }

  @Order
  static int meet(int n) {
    awaitTheOthers();
    return n;
  }

  @Order
  static int twice(int n) {
    return 2 * n;
  }

  @Order
  static int look(Object anything) {
    awaitTheOthers();
    return Arrays.deepHashCode(new Object[] {anything instanceof Job job ? job.weights() : anything}) % 100;
  }

  @Order
  static double integrate(DoubleUnaryOperator f) {
    awaitTheOthers();
    return f.applyAsDouble(2);
  }

  @Order
  static int loud(int n) {
    System.out.println("begin " + n);
    awaitTheOthers();
    System.out.println("end " + n);
    return n;
  }

  @Order
  static int scale(@InOut int[] row) {
    awaitTheOthers();
    return row[0] *= 3;
  }

  @Order
  static int lengthOf(String file) throws IOException {
    awaitTheOthers();
    return Files.readString(Path.of(file)).length();
  }

  @Order
  static long loopInside(int n) {
    Total total = new Total();
    for (int i = 0; i < n; i++) total.add(meet(i));
    return total.sum;
  }

  static void report(int n, Total total) {
    int value = meet(n);
    System.out.println("got " + value);
    total.add(value);
  }

  static double[] resample(double[] data, Random random) {
    double[] sample = new double[data.length];
    for (int i = 0; i < sample.length; i++) sample[i] = data[random.nextInt(data.length)];
    return sample;
  }

  static Stream<Integer> results() {
    return FOUR.stream().map(Ahead::meet);
  }

  static List<Integer> through(Stream<Integer> items) {
    return items.map(x -> meet(x)).toList();
  }

  static void repeat(int count, IntConsumer body) {
    for (int i = 0; i < count; i++) body.accept(i);
  }

  static void each(Iterable<Integer> items, Total total) {
    for (int item : items) total.add(meet(item));
  }

  Object fields() {
    for (int i = 0; i < inputs.length; i++) own.add(meet(inputs[i]));
    return own;
  }

  static Object run(String shape, Path folder) throws Exception {
    Total total = new Total();
    Random random = new Random(1);
    List<Object> out = new ArrayList<>();
    switch (shape) {
      case "counted" -> {
        for (int i = 1; i <= 4; i++) total.add(meet(i));
      }
      case "staticCounter" -> {
        for (long x = 1; x < 16; x *= 2) if (meet((int) x) > 1) hits++;
        return hits;
      }
      case "untilConverged" -> {
        int n = 0;
        double error;
        do {
          error = 1.0 / meet(++n);
        } while (error > 0.3);
        return n;
      }
      case "nested" -> {
        for (int i = 0; i < 2; i++) for (int j = i; j < 2 + i; j++) total.add(meet(10 * i + j));
      }
      case "fields" -> {
        return new Ahead().fields();
      }
      case "helper" -> {
        for (int i = 1; i <= 4; i++) report(i, total);
      }
      case "chain" -> {
        for (int i = 1; i <= 4; i++) total.add(twice(meet(i)));
      }
      case "afterUnready" -> {
        int base = twice(4);
        for (int i = 1; i <= 4; i++) total.add(look(base));
      }
      case "twoSites" -> {
        for (int i = 1; i <= 4; i++) if (meet(i) > 2) total.add(twice(i));
      }
      case "progress" -> {
        long start = System.nanoTime();
        for (int i = 1; i <= 4; i++) {
          int value = meet(i);
          System.out.printf("%d of 4: %d %b%n", i, value, System.nanoTime() >= start);
        }
      }
      case "printing" -> {
        for (int i = 1; i <= 4; i++) System.out.println("got " + loud(i));
      }
      case "inOut" -> {
        int[][] rows = {{1}, {2}, {3}, {4}};
        for (int[] row : rows) total.add(scale(row) + row[0]);
      }
      case "intoSet" -> {
        Set<Integer> seen = new TreeSet<>();
        for (int i = 1; i <= 4; i++) seen.add(meet(i));
        return seen;
      }
      case "arrayList" -> each(new ArrayList<>(FOUR), total);
      case "linkedList" -> each(new LinkedList<>(FOUR), total);
      case "arrayDeque" -> each(new ArrayDeque<>(FOUR), total);
      case "hashSet" -> each(new HashSet<>(FOUR), total);
      case "linkedSet" -> each(new LinkedHashSet<>(FOUR), total);
      case "treeSet" -> each(new TreeSet<>(FOUR), total);
      case "priorityQueue" -> each(new PriorityQueue<>(FOUR), total);
      case "unmodifiable" -> each(Collections.unmodifiableList(new ArrayList<>(FOUR)), total);
      case "subList" -> each(new ArrayList<>(List.of(0, 1, 2, 3, 4)).subList(1, 5), total);
      case "asList" -> each(Arrays.asList(1, 2, 3, 4), total);
      case "reversed" -> each(FOUR.reversed(), total);
      case "ownIterable" -> each(new Upto(), total);
      case "map" -> {
        Map<String, Integer> ages = new HashMap<>(Map.of("a", 1, "b", 2, "c", 3, "d", 4));
        for (var entry : ages.entrySet()) out.add(entry.getKey() + meet(entry.getValue()));
      }
      case "lookUp" -> {
        Map<Range, Integer> sizes = new HashMap<>();
        for (int i = 0; i < 4; i++) sizes.put(new Range(0, i), i);
        for (int i = 0; i < 4; i++) total.add(meet(sizes.get(new Range(0, i))));
      }
      case "queue" -> {
        Deque<Integer> todo = new ArrayDeque<>(FOUR);
        while (!todo.isEmpty()) if (meet(todo.poll()) == 2) todo.add(9);
      }
      case "enums" -> {
        for (Colour colour : Colour.values()) total.add(meet(colour.name().length()));
      }
      case "patterns" -> {
        for (Shape item : List.of(new Square(1), new Circle(2), new Square(3), new Circle(4))) {
          total.add(
              meet(
                  switch (item) {
                    case Square(int side) -> side;
                    case Circle circle -> 3 * circle.radius();
                  }));
        }
      }
      case "records" -> {
        for (int i = 0; i < 4; i++) out.add("" + look(new Range(i, i + 2)));
      }
      case "freshObjects" -> {
        for (int i = 0; i < 4; i++) out.add("" + look(new Job("job" + i, new double[] {i, Math.sqrt(i)})));
      }
      case "freshLists" -> {
        for (int i = 0; i < 4; i++) {
          List<Object> list = new ArrayList<>(FOUR.subList(0, i));
          list.add(BigInteger.TWO.pow(i));
          list.add(String.format("%03d", i).toUpperCase());
          out.add("" + look(list));
        }
      }
      case "reusedBuffer" -> {
        int[] buffer = new int[3000];
        for (int i = 0; i < 4; i++) {
          Arrays.fill(buffer, i);
          buffer[i]++;
          out.add("" + look(buffer));
        }
      }
      case "slices" -> {
        double[][] rows = new double[8][2000];
        for (int i = 0; i < 8; i += 2) out.add("" + look(Arrays.copyOfRange(rows, i, i + 2)));
      }
      case "changedReceiver" -> {
        Settings settings = new Settings();
        for (settings.level = 0; settings.level < 4; settings.level++) total.add(settings.run(1));
      }
      case "cloned" -> {
        Settings settings = new Settings();
        for (int i = 0; i < 4; i++) total.add(settings.withLevel(i).run(1));
      }
      case "lambdaArgument" -> {
        for (int i = 0; i < 4; i++) {
          int power = i;
          out.add("" + integrate(x -> Math.pow(x, power)));
        }
      }
      case "gaussian" -> {
        for (int i = 0; i < 4; i++) out.add("" + look(random.nextGaussian()));
        out.add(random.nextInt());
      }
      case "splittable" -> {
        SplittableRandom seeds = new SplittableRandom(1);
        for (int i = 0; i < 4; i++) total.add(meet(seeds.split().nextInt(9)));
      }
      case "ownGenerator" -> {
        Xorshift generator = new Xorshift();
        for (int i = 0; i < 4; i++) total.add(meet(generator.next(100)));
      }
      case "resample" -> {
        double[] data = random.doubles(10_000).toArray();
        for (int i = 0; i < 4; i++) out.add("" + look(resample(data, random)));
      }
      case "shuffle" -> {
        List<Integer> labels = new ArrayList<>(FOUR);
        for (int i = 0; i < 4; i++) {
          Collections.shuffle(labels, random);
          out.add("" + look(labels));
        }
      }
      case "files" -> {
        for (String name : List.of("a", "missing", "b", "c")) {
          try {
            total.add(lengthOf(folder.resolve(name).toString()));
          } catch (IOException e) {
            System.out.println("skipped " + name);
          }
        }
      }
      case "insideProcedure" -> total.add(loopInside(4));
      case "headMap" -> each(new TreeMap<>(Map.of(1, 1, 2, 2, 3, 3, 4, 4, 5, 5)).headMap(5).keySet(), total);
      case "draining" -> {
        for (Queue<Integer> todo = new PriorityQueue<>(FOUR); !todo.isEmpty(); ) total.add(meet(todo.poll()));
      }
      case "folds" -> {
        for (int held : FOUR) out.add("" + look(FOUR.stream().filter(x -> x != held).collect(Collectors.toList())));
      }
      case "foldsByRemoving" -> {
        for (int i = 0; i < 4; i++) {
          List<Integer> training = new ArrayList<>(FOUR);
          training.subList(i, i + 1).clear();
          out.add("" + look(training));
        }
      }
      case "streamedArguments" -> {
        for (int n : FOUR) {
          String names = FOUR.stream().limit(n).map(String::valueOf).collect(Collectors.joining("+"));
          double mean = IntStream.rangeClosed(0, n).average().orElse(0);
          out.add("" + look(Stream.of(names, "" + mean).toArray(String[]::new)));
        }
      }
      case "memo" -> {
        Map<Integer, Integer> known = new HashMap<>();
        for (int n : FOUR) total.add(known.computeIfAbsent(n, Ahead::meet));
      }
      case "filesThatExist" -> {
        for (String name : List.of("a", "missing", "b", "c", "a")) {
          if (Files.isRegularFile(folder.resolve(name))) total.add(lengthOf(folder.resolve(name).toString()));
        }
      }
      case "parallelIntReduce" -> {
        return IntStream.range(0, 50).parallel().map(Ahead::meet).reduce(100, (a, b) -> 3 * a + b);
      }
      case "parallelLongReduce" -> {
        return IntStream.range(0, 50).parallel().mapToLong(Ahead::meet).reduce((a, b) -> 3 * a + b);
      }
      case "forEach" -> FOUR.forEach(x -> total.add(meet(x)));
      case "forEachOfMap" ->
          new TreeMap<>(Map.of(1, 1, 2, 2, 3, 3, 4, 4)).forEach((k, v) -> total.add(meet(k * v)));
      case "ownRepeat" -> repeat(4, i -> total.add(meet(i)));
      case "setAll" -> {
        int[] values = new int[4];
        Arrays.setAll(values, i -> meet(i));
        return Arrays.toString(values);
      }
      case "stream" -> {
        return FOUR.stream().map(x -> meet(x) + 1).filter(x -> x > 2).toList();
      }
      case "mapToInt" -> {
        return Stream.of("a", "bb", "ccc", "dddd").mapToInt(s -> meet(s.length())).sum();
      }
      case "mapToLong" -> {
        return IntStream.range(0, 8).filter(i -> i % 2 == 0).mapToLong(Ahead::meet).max();
      }
      case "mapToDouble" -> {
        return Arrays.stream(new int[] {1, 2, 3, 4}).mapToDouble(Ahead::meet).average();
      }
      case "mapToObj" -> {
        return "abcd".chars().mapToObj(c -> "" + meet(c)).collect(Collectors.joining());
      }
      case "boundReference" -> {
        return FOUR.stream().map(new Settings()::run).map(Ahead::twice).toList();
      }
      case "infinite" -> {
        return Stream.iterate(1, i -> i + 1).peek(out::add).map(Ahead::meet).filter(x -> x > 3).findFirst() + " " + out;
      }
      case "generated" -> {
        return IntStream.generate(() -> random.nextInt(9)).map(Ahead::meet).limit(4).sum() + " " + random.nextInt();
      }
      case "counter" -> {
        AtomicInteger counter = new AtomicInteger();
        return FOUR.stream().map(x -> meet(counter.incrementAndGet())).toList();
      }
      case "sortedAndFlat" -> {
        return Stream.of("bb", "a")
            .sorted(Comparator.comparing(String::length))
            .flatMap(s -> Stream.of(s, s + s + s))
            .distinct()
            .map(Ahead::look)
            .toList();
      }
      case "inSteps" -> {
        Stream<Integer> items = FOUR.stream();
        Function<Integer, Integer> call = Ahead::meet;
        Stream<Integer> mapped = items.map(call);
        return mapped.toList();
      }
      case "returnedStream" -> {
        return results().toList();
      }
      case "passedStream" -> {
        return through(FOUR.stream());
      }
      case "collector" -> {
        return FOUR.stream().collect(Collectors.toMap(x -> x, x -> meet(x)));
      }
      case "linesOfFile" -> {
        try (Stream<String> lines = Files.lines(folder.resolve("a"))) {
          return lines.map(Ahead::look).toList();
        }
      }
      case "parallel" -> {
        return FOUR.parallelStream().map(Ahead::meet).toList();
      }
      case "parallelSum" -> {
        return IntStream.range(0, 300).parallel().mapToDouble(i -> Math.exp(meet(i) % 37) / 3).sum();
      }
      case "parallelReduce" -> {
        return IntStream.range(0, 50).boxed().parallel().map(i -> "" + meet(i)).reduce((a, b) -> "(" + a + b + ")");
      }
      case "ordersMap" -> {
        return Orders.map(FOUR, x -> meet(x));
      }
      case "ordersMapOfReference" -> {
        return Orders.map(new Integer[] {1, 2, 3, 4}, Ahead::meet);
      }
      case "ordersMapWithUse" -> {
        return Orders.map(FOUR, x -> meet(x) > 2 ? "high" : "low");
      }
      default -> throw new IllegalArgumentException(shape);
    }
    return total + " " + out;
  }

  public static void main(String[] args) throws Exception {
    System.out.println(run(args[0], Path.of(args[1])));
  }
}
