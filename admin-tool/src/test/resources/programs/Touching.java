import dev.behest.*;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.util.*;

/** Each loop passes one large table again and again, and changes it between calls in another way. */
public class Touching {
  static class Table {
    final double[][] rows = new double[20][100];
    final List<Integer> notes = new ArrayList<>(List.of(1, 2));
    final Map<String, Integer> counts = new HashMap<>(Map.of("a", 1));
    final Data<Integer> box = Data.of(0);
    double scale;
  }

  static class Holder implements Runnable {
    final double[] row;
    volatile int asked;
    volatile int done;

    Holder(double[] row) {
      this.row = row;
    }

    void bump() {
      row[9]++;
    }

    @Override
    public void run() {
      bump();
    }

    @Override
    public int hashCode() {
      bump();
      return 1;
    }

    @Override
    public String toString() {
      bump();
      return "holder";
    }
  }

  static class Late {
    static final double VALUE = shared[10]++;
  }

  static double[] shared;

  @Order
  static String digest(Table table) {
    return Arrays.deepHashCode(table.rows) + " " + table.notes + table.counts + table.box.get() + table.scale;
  }

  @Order
  static void scale(@InOut double[] row) {
    row[0] += 2;
  }

  @Order
  static int same(int n) {
    return n;
  }

  @Order
  static void fill(@Out Data<Integer> box, int n) {
    box.set(n);
  }

  static void bump(double[] row) {
    row[0]++;
  }

  static void bumpShared() {
    shared[0]++;
  }

  static void run(String way) throws Exception {
    Table table = new Table();
    double[][] rows = table.rows;
    double[] alias = rows[5];
    shared = rows[6];
    Holder holder = new Holder(rows[7]);
    Runnable bumper = () -> alias[3]++;
    List<double[]> aliases = List.of(alias);
    Map<String, double[]> byName = new HashMap<>(Map.of("row", alias));
    DoubleBuffer buffer = DoubleBuffer.wrap(alias);
    List<Integer> view = table.notes.subList(0, 1);
    Map.Entry<String, Integer> entry = table.counts.entrySet().iterator().next();
    Map<Object, Integer> seen = new HashMap<>();
    Map<Integer, Integer> sorted = new TreeMap<>((a, b) -> (int) (0 * alias[11]++) + a - b);
    String text = "";
    if (way.equals("a volatile field")) {
      Holder flags = holder;
      new Thread(() -> {
        for (; flags.done < 6; flags.done++) {
          while (flags.asked <= flags.done) Thread.onSpinWait();
          alias[12]++;
        }
      }).start();
    }
    switch (way) {
      case "a store" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          rows[3][7]++;
        }
      }
      case "a new row" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          rows[3] = new double[] {i};
        }
      }
      case "an alias" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          alias[0] = i;
        }
      }
      case "a field" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          table.scale += i;
        }
      }
      case "a helper" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          bump(alias);
        }
      }
      case "a static" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          bumpShared();
        }
      }
      case "a holder" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          holder.bump();
        }
      }
      case "an override" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          ((Runnable) holder).run();
        }
      }
      case "a lambda" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          bumper.run();
        }
      }
      case "a list of rows" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          aliases.forEach(row -> row[1]++);
        }
      }
      case "a map of rows" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          byName.get("row")[2]++;
        }
      }
      case "the JDK" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          Arrays.fill(alias, i);
        }
      }
      case "a copy into it" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          System.arraycopy(new double[] {i}, 0, alias, 4, 1);
        }
      }
      case "a buffer" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          buffer.put(5, i);
        }
      }
      case "a list" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          table.notes.add(i);
        }
      }
      case "a view" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          view.set(0, i + 9);
        }
      }
      case "an iterator" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          { var each = table.notes.listIterator(); each.next(); each.set(i + 5); }
        }
      }
      case "an entry" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          entry.setValue(i);
        }
      }
      case "a key" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          seen.put(holder, i);
        }
      }
      case "toString" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          text = "" + holder;
        }
      }
      case "a comparator" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          sorted.put(i, i);
        }
      }
      case "an order" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          scale(alias);
        }
      }
      case "a result held back" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          alias[6] = same(i);
        }
      }
      case "a box" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          fill(table.box, i);
        }
      }
      case "an initializer" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          if (i == 4) text += Late.VALUE;
        }
      }
      case "another thread" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          { Thread other = new Thread(bumper); other.start(); other.join(); }
        }
      }
      case "a volatile field" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          { holder.asked = i + 1; while (holder.done <= i) continue; }
        }
      }
      case "a handler" -> {
        for (int i = 0; i < 6; i++) {
          System.out.println(digest(table) + " " + way);
          try { if (i > 2) throw new IOException(); } catch (IOException e) { alias[8] = i; }
        }
      }
      default -> throw new IllegalArgumentException(way);
    }
  }

  public static void main(String[] args) throws Exception {
    for (String way : args) run(way);
  }
}
