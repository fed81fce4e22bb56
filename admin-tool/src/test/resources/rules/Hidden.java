import dev.behest.*;
import java.io.*;
import java.math.BigDecimal;
import java.net.*;
import java.text.SimpleDateFormat;
import java.util.*;
import java.util.regex.Pattern;

/** Writes that only show when an order ends, and things that merely look like them. */
public class Hidden {
  interface Source {
    int next();
  }

  static final class Counted implements Serializable {
    final int[] values = new int[50_000];

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      System.getProperties().merge("decoded", 1, (a, b) -> (Integer) a + (Integer) b);
    }
  }

  static void poke(int[] values) {
    java.lang.reflect.Array.setInt(values, 0, 99);
  }

  @Order static int reads(int[] values) { return values[0]; }
  @Order static int readsCounted(Counted counted) { return counted.values[0]; }
  @Order static int looksUp(Map<String, Integer> map) { return map.get("a"); }
  @Order static int calls(Source source) { return source.next(); }
  @Order static boolean same(int[] a, int[] b) { return a == b; }
  @Order static void shared(int[][] rows, @InOut int[] row) { poke(row); }

  @Order
  static int writes(int[] other, int[] values, boolean fails) {
    poke(values);
    if (fails) throw new ArithmeticException();
    return 0;
  }

  @Order
  static int caches(List<Object> values, SimpleDateFormat format, Calendar calendar) {
    int length = format.format(new Date(0)).length() + calendar.get(Calendar.YEAR);
    for (Object value : values) {
      value.hashCode();
      length += value.toString().isEmpty() ? 0 : 1;
    }
    return length;
  }

  static void attempt(Runnable call) {
    try {
      call.run();
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
  }

  public static void main(String[] args) throws Exception {
    int[] values = new int[50_000];
    switch (args[0]) {
      case "reflection" -> {
        attempt(() -> writes(new int[1], values, false));
        attempt(() -> writes(new int[1], values, true));
        System.out.println(values[0] + " " + reads(values));
      }
      case "classes" -> {
        Map<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
        recent.put("a", 1);
        recent.put("b", 2);
        System.out.println(looksUp(new HashMap<>(recent)));
        attempt(() -> looksUp(recent));
        attempt(() -> calls(() -> values[0]++));
      }
      case "innocent" -> {
        int[][] rows = {{1}, {2}};
        shared(rows, rows[1]);
        System.out.println(rows[1][0]);
        for (int i = 0; i < 2; i++) {
          System.out.println(same(values, values) + " " + same(values, values.clone()));
        }
        Calendar calendar = new GregorianCalendar(2020, 1, 1);
        List<Object> lazy =
            List.of(
                new BigDecimal("1.5"), new Date(0), URI.create("file:/a"),
                URI.create("file:/a").toURL(), Locale.FRANCE, Pattern.compile("a"),
                new StringBuffer("a"), new TreeMap<>(Map.of(1, 2)), new BitSet(200),
                new HashSet<>(List.of(new Object(), new Object())), new Exception("a"),
                TimeZone.getTimeZone("Europe/Warsaw"));
        System.out.println(caches(lazy, new SimpleDateFormat("yyyy"), calendar));
      }
      default -> {
        Counted counted = new Counted();
        for (int i = 0; i < 20; i++) System.out.print(readsCounted(counted));
        System.out.println(" " + System.getProperties().remove("decoded"));
      }
    }
  }
}
