import dev.behest.*;
import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import java.util.function.IntUnaryOperator;

/** The procedures that {@code App} calls through their stubs. */
public class Work {
  record Span<T extends Comparable<T>>(T least, T most) {}

  static class TooSmall extends IOException {
    final int size;

    TooSmall(int size) {
      super("only " + size);
      this.size = size;
    }
  }

  static class Scale<N extends Number> {
    final N factor;

    Scale(N factor) {
      this.factor = factor;
    }

    @Order
    double times(int... terms) {
      return factor.doubleValue() * Arrays.stream(terms).sum();
    }
  }

  @Order
  public static long fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }

  @Order
  static <T extends Comparable<T>> Span<T> span(List<T> items) throws TooSmall {
    if (items.size() < 2) throw new TooSmall(items.size());
    return new Span<>(Collections.min(items), Collections.max(items));
  }

  @Order
  static void append(@InOut List<Integer> list, int item) throws InterruptedException {
    Thread.sleep(20);
    list.add(item);
    if (item < 0) throw new IllegalArgumentException("negative");
  }

  @Order
  static void halve(int n, @Out Data<Integer> half) {
    half.set(n / 2);
  }

  @Order
  static void shout(Path in, @Out Path out) throws IOException {
    Files.writeString(out, Files.readString(in).toUpperCase(Locale.ROOT));
  }

  @Order
  static int apply(IntUnaryOperator operator, int to) {
    return operator.applyAsInt(to);
  }

  @Order
  static String settings() {
    System.out.println("printed in an order");
    return System.getProperty("app.unit") + " " + String.format("%.1f", 1.5) + " " + TimeZone.getDefault().getID();
  }

  /** Ends only if the two nested calls run at once. */
  @Order
  static int both(String directory) throws Exception {
    return meet(directory, "a", "b") + meet(directory, "b", "a");
  }

  @Order
  static int meet(String directory, String own, String other) throws Exception {
    Files.writeString(Path.of(directory, own), "");
    while (!Files.exists(Path.of(directory, other))) Thread.sleep(5);
    return 1;
  }

  @Order
  static long nestedSpin(String mark) throws IOException {
    return 1 + spin(mark);
  }

  @Order
  static long spin(String mark) throws IOException {
    Files.writeString(Path.of(mark), "");
    long turns = 0;
    while (turns >= 0) turns = (turns + 1) % 1000;
    return turns;
  }

  @Order
  static void quit() {
    System.exit(7);
  }

  public static void main(String[] args) throws Exception {
    System.out.println(fib(Integer.parseInt(args[0])) + " " + args[1] + " " + System.getProperty("app.unit"));
    System.out.println(both(".") + " " + new String(System.in.readAllBytes()).strip());
    System.exit(3);
  }
}
