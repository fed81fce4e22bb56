package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A job's large values may add up to more than its heaps. */
class BoundsIT extends InShell {
  private static final int COUNT = 100;
  private static final int SIZE = 1_000_000;
  private static final String HEAP = "-J-Xmx64m";
  private static final String TOTAL = (long) COUNT * SIZE + COUNT * (COUNT - 1) / 2 + "\n";

  @BeforeEach
  void writeProgram() throws IOException {
    shell.write(
        "Bounds.java",
        """
        import dev.behest.*;
        import java.util.*;

        class Bounds {
          @Order static byte[] make(int i, int size) {
            byte[] bytes = new byte[size + i];
            Arrays.fill(bytes, (byte) bytes.length);
            return bytes;
          }

          @Order static int length(byte[] bytes) {
            return bytes[bytes.length / 2] == (byte) bytes.length ? bytes.length : -1;
          }

          @Order static String text(int i, int size) { return "x".repeat(size + i); }

          @Order static int chars(String text) { return text.length(); }

          static long total(String way, int count, int size) {
            long sum = 0;
            if (way.equals("sum")) {
              for (int i = 0; i < count; i++) sum += length(make(i, size));
            } else if (way.equals("array")) {
              int[] lengths = new int[count];
              for (int i = 0; i < count; i++) lengths[i] = length(make(i, size));
              for (int length : lengths) sum += length;
            } else if (way.equals("list")) {
              List<Data<byte[]>> all = new ArrayList<>();
              for (int i = 0; i < count; i++) all.add(Data.of(make(i, size)));
              for (Data<byte[]> each : all) sum += length(each.get());
            } else {
              List<Data<String>> all = new ArrayList<>();
              for (int i = 0; i < count; i++) all.add(Data.of(text(i, size)));
              for (Data<String> each : all) sum += chars(each.get());
            }
            return sum;
          }

          @Order static long inside(String way, int count, int size) {
            return total(way, count, size);
          }

          public static void main(String[] args) {
            int count = Integer.parseInt(args[0]), size = Integer.parseInt(args[1]);
            for (String way : args[2].split(",")) {
              boolean inside = way.startsWith("@");
              System.out.println(inside ? inside(way.substring(1), count, size) : total(way, count, size));
            }
          }
        }
        """);
  }

  private void finishes(String option, String number, String... ways) throws Exception {
    String list = String.join(",", ways);
    assertThat(
            shell.output("run", HEAP, option, number, "Bounds.java", "" + COUNT, "" + SIZE, list))
        .isEqualTo(TOTAL.repeat(ways.length));
  }

  @Test
  void embedded() throws Exception {
    finishes("--slots", "4", "sum", "array", "list", "strings", "@sum", "@array", "@list");
  }

  @Test
  void onClients() throws Exception {
    finishes("--clients", "2", "sum", "@list");
  }
}
