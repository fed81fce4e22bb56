import dev.behest.*;
import java.util.*;

/** A box means the same with and without an unready value in it. */
public class Boxes {
  record Pair(Data<int[]> left, Data<int[]> right) {}

  @Order static int[] pair(int a, int b) { return new int[] {a, b}; }
  @Order static int sum(int[] values) { return Arrays.stream(values).sum(); }
  @Order static long twice(long n) { return 2 * n; }
  @Order static int sumAll(List<Data<int[]>> boxes) { return boxes.stream().mapToInt(box -> sum(box.get())).sum(); }
  @Order static boolean same(Pair pair) { return pair.left().get() == pair.right().get(); }
  @Order static Pair pairs() { return new Pair(Data.of(pair(1, 2)), Data.of(pair(3, 4))); }
  @Order static void maybe(boolean set, @Out Data<String> box) { if (set) box.set("set"); }
  @Order static int both(@Out Data<Long> first, @Out Data<int[]> second) { first.set(twice(4)); second.set(pair(5, 6)); return 1; }
  @Order static void setThenFail(@Out Data<String> box) { box.set("before"); throw new IllegalStateException("after"); }
  @Order static void bump(@InOut Data<int[]> box) { box.get()[0]++; }
  @Order static String length(String text) { return "length " + text.length(); }

  public static void main(String[] args) throws Exception {
    Data<int[]> box = Data.of(pair(1, 2));
    System.out.println(sum(box.get()) + " " + sumAll(List.of(box, Data.of(pair(3, 4)))));
    box.get()[0] = 10;
    System.out.println(sum(box.get()) + " " + sumAll(List.of(box)) + " " + (box.get() == box.get()));

    int[] shared = pair(7, 8);
    Data<int[]> left = Data.of(shared);
    Data<int[]> right = Data.of(shared);
    System.out.println(same(new Pair(left, right)));
    bump(left);
    System.out.println(right.get()[0] + " " + shared[0] + " " + sum(pairs().right().get()));

    Data<Long> chain = Data.of(1L);
    for (int i = 0; i < 40; i++) chain.set(twice(chain.get()));
    Data<Integer> small = Data.of(sum(pair(2, 3)));
    System.out.println(chain + " " + twice(small.get()));

    Data<String> old = Data.of("old");
    Data<String> empty = Data.empty();
    maybe(false, old);
    maybe(false, empty);
    System.out.println(old.get() + " " + empty);
    try {
      System.out.println(length(empty.get()));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
    maybe(true, old);
    maybe(true, empty);
    System.out.println(old.get() + " " + length(empty.get()));

    Data<Long> first = Data.empty();
    Data<int[]> second = Data.empty();
    int result = both(first, second);
    System.out.println(twice(first.get()) + " " + sum(second.get()) + " " + result);

    Data<String> failed = Data.empty();
    try {
      setThenFail(failed);
    } catch (IllegalStateException e) {
      System.out.println(failed.get() + " " + e.getMessage());
    }

    Data<Long> elsewhere = Data.of(twice(21));
    Thread reader = new Thread(() -> System.out.println(elsewhere.get()));
    reader.start();
    reader.join();
  }
}
