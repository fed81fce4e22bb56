import dev.behest.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** The many places where a call to a procedure can stand. */
public class Shapes {
  static final long TABLE = fib(12) + new Shapes(3).field;

  interface Scaled {
    @Order
    static int scale(int n) {
      return inner(n) * 10;
    }

    @Order
    private static int inner(int n) {
      return n + 1;
    }

    @Order
    default String name() {
      return "scaled";
    }
  }

  private record Point(int x, int y) implements Scaled {}

  static class Base {
    final int size;

    Base(int size) {
      this.size = size;
    }

    @Order
    int weight() {
      return size;
    }
  }

  static class Heavy extends Base {
    Heavy() {
      super(same(4) + same(5));
    }

    @Override
    int weight() {
      return super.weight() * 2;
    }
  }

  final int field;

  Shapes(int n) {
    int a = same(n);
    int b = same(n + 1);
    field = a * b;
  }

  @Order static long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
  @Order static int same(int n) { return n; }
  @Order static long same(long n) { return n; }
  @Order static <T> T echo(T value) { return value; }
  @Order static byte tiny() { return -3; }
  @Order static char letter() { return 'q'; }
  @Order static short small(short n) { return n; }
  @Order static float third() { return 1f / 3; }
  @Order static boolean odd(int n) { return n % 2 == 1; }
  @Order static long widened() { return same(7); }
  @Order static int fromLetter() { return letter(); }
  @Order static Object boxed() { return tiny(); }
  @Order static Number widest(boolean whole) { return whole ? (Number) same(1) : (Number) third(); }
  @Order private static Point move(Point p) { return new Point(p.x() + 1, p.y()); }
  @Order static int total(int... values) { return IntStream.of(values).sum(); }
  @Order static int[] range(int n) { return IntStream.range(0, n).toArray(); }
  @Order static boolean shared(int[] a, Object b) { return a == (b instanceof List<?> list ? list.get(0) : b); }
  @Order static double integrate(DoubleUnaryOperator f) { return f.applyAsDouble(1) + f.applyAsDouble(2); }
  @Order static long countDown(int n, long sum) { return n == 0 ? sum : countDown(n - 1, sum + n); }
  @Order static boolean handsDown(int[] a, int[] b, boolean twice) { return sameArray(a, twice ? a : b); }
  @Order static boolean sameArray(int[] a, int[] b) { return a == b; }
  @Order static void say(String text) { System.out.print(text); }

  static void show(Object... values) {
    System.out.println(Arrays.deepToString(values));
  }

  public static void main(String[] args) throws Exception {
    show(TABLE, Scaled.scale(1), new Point(1, 2).name(), move(move(new Point(0, 0))));
    show(new Heavy().weight(), ((Base) new Heavy()).weight(), new Base(2).weight());
    show(same(letter()), small(tiny()), same((long) same(5)), (byte) same(300), (char) same(65), (int) third());
    show(echo((double) third()), echo((float) same(16_777_217L)), widened(), fromLetter(), boxed(), boxed().getClass());
    show(widest(true), widest(false), echo(letter()), echo((int) letter()), odd(3) && !odd(same(4)), echo(null));
    show(total(), total(same(1), 2, same(3)), total(range(5)), countDown(2_000, 0));

    String text = echo("text");
    long unboxed = echo(9L);
    int a, b;
    a = b = same(2);
    a++;
    b += same(10);
    long wide, wider;
    wide = wider = same(3L);
    show(text.length(), unboxed, a, b, wide + wider);

    int[] first = range(3);
    int[] alias = first;
    first[0] = 7;
    show(total(alias), alias == first);
    int[] twice = range(2);
    show(shared(twice, twice));
    int[] again = range(2);
    show(shared(again, List.of(again)), shared(range(2), range(2)));

    show(handsDown(first, twice, true), handsDown(first, first.clone(), false), handsDown(first, first, false));

    int chosen = args.length > 0 ? 1 : same(2);
    for (int i = 0; i < 3; i++) chosen = i == 1 ? 5 : same(chosen);
    switch (same(chosen)) {
      case 5 -> show("five");
      default -> show("other");
    }
    int[] cells = new int[3];
    cells[same(1)] += same(4);
    cells[2] = cells[0] = same(6);
    same(1);
    same(1L);
    show(cells, "n" + same(1) + same(2L), new Point(same(1), same(2)));

    double scale = third();
    show(integrate(x -> x * scale), integrate(Math::sqrt));
    show(IntStream.range(0, 4).map(i -> same(i) + same(1)).sum(), IntStream.range(0, 50).parallel().mapToLong(Shapes::same).sum());
    Thread other = new Thread(() -> show(fib(10)));
    other.start();
    other.join();
    show(Parallel.sumLong(10, i -> fib(i) + Parallel.sumLong(i, j -> j)));
    synchronized (cells) {
      int inLock = same(8);
      show(inLock);
    }
    System.out.print("half ");
    say("a line");
    System.out.println();
  }
}

/** Takes the name that the generated class would like. */
class ShapesOrders {}
