import dev.behest.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;

/** Loops whose guesses are wrong, or must not be made at all. */
public class Guessing {
  interface Sink {
    void take(int n) throws IOException;
  }

  record Quiet() implements Sink {
    @Override
    public void take(int n) {}
  }

  record Marker(String folder) implements Sink {
    @Override
    public void take(int n) throws IOException {
      mark(folder, n);
    }
  }

  static class Base {
    @Order
    int run(String folder, int n) throws IOException {
      return n;
    }
  }

  static class Derived extends Base {
    @Override
    int run(String folder, int n) throws IOException {
      return mark(folder, n);
    }
  }

  static class Noisy {
    static final int VALUE = announce();

    static int announce() {
      System.out.println("Noisy is initialized");
      return 1;
    }
  }

  static int mark(String folder, int n) throws IOException {
    Files.writeString(Path.of(folder, "mark" + n), "");
    return n;
  }

  /** The test answers these. */
  static void signal(String what) {
    System.getProperty("test." + what);
  }

  @Order
  static int marking(String folder, int n) throws IOException {
    return mark(folder, n);
  }

  @Order
  static int markingBelow(String folder, int n) throws IOException {
    return marking(folder, n);
  }

  @Order
  static int into(Sink sink, int n) throws IOException {
    sink.take(n);
    return n;
  }

  @Order
  static int noisyFrom(int n) {
    return n > 2 ? Noisy.VALUE : n;
  }

  @Order
  static String read(String file) throws IOException {
    return Files.readString(Path.of(file));
  }

  @Order
  static String setting() {
    return System.getProperty("guessing.setting");
  }

  /** Call 0 ends only when two later ones have printed and failed. */
  @Order
  static int troubled(int n) {
    if (n == 0) {
      signal("await");
      return 0;
    }
    System.out.println("never " + n);
    System.err.print("half a line");
    try {
      return failing(n);
    } finally {
      signal("arrive");
    }
  }

  @Order
  static int failing(int n) {
    if (n > 0) throw new IllegalStateException("call " + n);
    return n;
  }

  /** Call 0 ends only when three later ones have begun, and those never do. */
  @Order
  static long endless(int n, boolean recursive) {
    signal(n == 0 ? "await" : "arrive");
    if (recursive) return n == 0 ? 0 : fib(200);
    long x = n;
    while (x != 0) x = x * 3 | 1;
    return x;
  }

  static long fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }

  @Order
  static int together(int n) {
    signal("meet");
    return n;
  }

  @Order
  static int same(int n) {
    return n;
  }

  @Order
  static int doze(int n) throws InterruptedException {
    Thread.sleep(2);
    return n + 1;
  }

  @Order
  static int tree(int depth, int n) throws InterruptedException {
    Thread.sleep(1);
    int found = n;
    for (int i = 0; depth > 0 && i < 4; i++) {
      if (tree(depth - 1, 3 * n + i) % 5 == 0) break;
      if (same(found) % 2 == 0) found++;
    }
    return found;
  }

  @Order
  static int writingTogether(String folder, int n) {
    signal("meet");
    if (n > 0) throw new IllegalStateException("call " + n);
    return new File(folder, "made").mkdir() ? 1 : 0;
  }

  static Object run(String shape, String folder) throws Exception {
    int sum = 0;
    switch (shape) {
      case "writes" -> {
        for (int i = 0; i < 9; i++) if (marking(folder, i) == 1) break;
      }
      case "writesBelow" -> {
        for (int i = 0; i < 9; i++) if (markingBelow(folder, i) == 1) break;
      }
      case "writesThroughArgument" -> {
        for (int i = 0; i < 9; i++) if (into(i < 2 ? new Quiet() : new Marker(folder), i) == 1) break;
      }
      case "writesThroughLambda" -> {
        for (int i = 0; i < 9; i++) if (into(n -> mark(folder, n), i) == 1) break;
      }
      case "writesThroughOverride" -> {
        Base base = new Derived();
        for (int i = 0; i < 9; i++) if (base.run(folder, i) == 1) break;
      }
      case "initializes" -> {
        for (int i = 0; i < 9; i++) if (noisyFrom(i) == 1) break;
      }
      case "readsWhatTheLoopWrites" -> {
        Path file = Files.writeString(Path.of(folder, "state"), "");
        for (int i = 0; i < 9; i++) Files.writeString(file, read(file.toString()) + i);
        return Files.readString(file);
      }
      case "readsWhatALambdaWrites" -> {
        Path file = Files.writeString(Path.of(folder, "state"), "");
        Sink sink = n -> Files.writeString(file, "" + n);
        for (int i = 0; i < 9; i++) sink.take(read(file.toString()).hashCode() % 1000 + i);
        return Files.readString(file);
      }
      case "readsWhatAWriterWrites" -> {
        Path file = Path.of(folder, "state");
        try (Writer writer = Files.newBufferedWriter(file)) {
          for (int i = 0; i < 9; i++) writer.append(read(file.toString()).length() + " ").flush();
        }
        return Files.readString(file);
      }
      case "readsWhatTheLoopSets" -> {
        List<String> seen = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
          System.setProperty("guessing.setting", "" + i);
          seen.add(setting() + "!");
        }
        return seen;
      }
      case "trace" -> {
        try {
          for (int i = 0; i < 9; i++) if (failing(i - 2) > 9) sum++;
        } catch (IllegalStateException e) {
          return Arrays.stream(e.getStackTrace()).limit(3).map(frame -> frame.getMethodName() + frame.getLineNumber()).toList();
        }
      }
      case "troubled" -> {
        for (int i = 0; i < 3; i++) if (troubled(i) == 0) break;
      }
      case "endless", "endlessRecursion" -> {
        boolean recursive = shape.equals("endlessRecursion");
        for (int i = 0; i < 9; i++) if (same((int) endless(i, recursive) + 1) == 1) break;
        for (int i = 0; i < 4; i++) if (together(i) > 0) sum++;
      }
      case "missing" -> {
        int x = 0;
        for (int i = 0; i < 200; i++) if (doze(x) > x) x++;
        return x;
      }
      case "tiny" -> {
        for (int i = 0; i < 100_000; i++) if (same(i) % 2 == 0) sum++;
      }
      case "tree" -> {
        return tree(3, 1) + tree(2, 2);
      }
      case "ordersMap" -> {
        try {
          return Orders.map(List.of(0, 1, 2, 3), n -> writingTogether(folder, n));
        } catch (IllegalStateException e) {
          return e.getMessage();
        }
      }
      default -> throw new IllegalArgumentException(shape);
    }
    return sum;
  }

  public static void main(String[] args) throws Exception {
    System.out.println(run(args[0], args[1]));
    try (var files = Files.list(Path.of(args[1]))) {
      System.out.println(files.map(Path::getFileName).sorted().toList());
    }
  }
}
