package dev.behest.admin.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.behest.admin.program.Explanation;
import dev.behest.admin.program.Program;
import dev.behest.codegen.weave.Finding;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arrays that stay on a device between portions never show it. */
class SeriesTest {
  private static final int METHODS = Integer.getInteger("series", 200);

  /** A fault is at every index, since iterations after the first to fail may still run. */
  private static final String PROGRAM =
      """
      import dev.behest.*;
      import java.util.*;
      import java.util.function.*;
      public class Main {
        static int[] shared;
        static int counter;
        static final class Cell { int count; int[] values; }
        static class Late { static final int SEEN = shared[1]; static int twice(int x) { return 2 * x; } }
        static void add(int[] from, int[] to, int shift) {
          Parallel.range(to.length, i -> { if (i + 3 * shift < 0) throw new IllegalStateException(); to[i] = 3 * to[i] + from[i] + 1; });
        }
        static void both(int[] a, int[] b) { add(a, b, 0); add(b, a, 0); }
        static int sum(int[] a) { return Parallel.sumInt(a.length, i -> a[i]); }
        static void count(Cell cell) { Parallel.range(1, i -> cell.count += cell.values[i]); }
        static int first(int[] a) { return a[0]; }
        @Order static int total(int[] a) { return Arrays.stream(a).sum(); }
        interface Case { int run(int[] a, int[] b, Cell cell, IntConsumer given); }
        static void check(Case method) {
          int[] a = {1, 2, 3}, b = {4, 5, 6};
          Cell cell = new Cell();
          shared = cell.values = a;
          try {
            System.out.print(method.run(a, b, cell, i -> b[i] ^= shared[i]));
          } catch (RuntimeException e) {
            System.out.print(e.getClass());
            for (StackTraceElement frame : e.getStackTrace()) {
              if (e instanceof IllegalStateException && frame.getMethodName().matches("add|m\\\\d+")) System.out.print(" " + frame.getMethodName());
            }
          }
          System.out.println(" " + Arrays.toString(a) + Arrays.toString(b) + cell.count + " " + counter);
        }
        METHODS
        public static void main(String[] args) { CALLS }
      }
      """;

  private static final List<String> QUIET =
      List.of(
          "add(a, b, 0);",
          "add(b, a, 0);",
          "add(a, b, 0);",
          "both(a, b);",
          "Parallel.range(3, given);",
          "x += sum(a);",
          "x++;",
          "{ int[] t = a; a = b; b = t; }",
          "x += Math.abs(a.length - x);",
          "count(cell);",
          "x += cell.count + counter;",
          "if (x % 7 == 3) return x;");

  private static final List<String> OTHERS =
      List.of(
          "x += a[1];",
          "b[2] -= x;",
          "x += first(b);",
          "counter++;",
          "System.out.print(x + \" \");",
          "cell.values = b;",
          "shared = b;",
          "x += Late.twice(1) + Late.SEEN;",
          "x += total(a);",
          "x += new int[] {sum(b), x > 0 ? sum(a) : a[0]}[1];",
          "x += new StringBuilder(1 + (sum(a) > 0 ? sum(b) & 1 : b[0] & 1)).capacity();",
          "add(a, b, x % 3 == 0 ? -1 : 0);",
          "x = 9 / (x & 3);",
          "synchronized (cell) { add(b, a, 0); }");

  private final Random random = new Random(1);
  private int names;

  @Test
  void randomMethodsDoWhatTheyDoUnderPlainJava() throws Exception {
    String source =
        PROGRAM
            .replace(
                "CALLS",
                IntStream.range(0, METHODS)
                    .mapToObj("check(Main::m%d);"::formatted)
                    .collect(joining()))
            .replace(
                "METHODS", IntStream.range(0, METHODS).mapToObj(this::method).collect(joining()));
    try (TestCluster cluster = new TestCluster()) {
      assumeTrue(cluster.useOpenCl(), "There is no OpenCL device");
      Program program = cluster.compile(source);

      assertThat(linesWithSeries(program).size()).isGreaterThan(METHODS / 2);
      assertThat(cluster.run(program, 2)).isEqualTo(PlainJava.run(program));
    }
  }

  @Test
  void explainSaysWhereArraysCanStay() throws Exception {
    Program program =
        Layout.compile(
            """
            import dev.behest.*;
            public class Main {
              static void step(int[] a) { Parallel.range(a.length, i -> a[i]++); }
              static void quiet(int[] a) { for (int t = 0; t < 9; t++) step(a); }
              static void reads(int[] a) { while (a[0] < 9) step(a); }
              static void catches(int[] a) { try { step(a); step(a); } catch (Error e) {} }
              static void prints(int[] a) { for (int t = 0; t < 9; t++) { step(a); if (t == 4) System.out.println(); } }
              @Order static int[] make() { return new int[9]; }
              public static void main(String[] args) { int[] a = make(); for (int t = 0; t < 9; t++) step(a); }
            }
            """);

    assertThat(linesWithSeries(program)).containsExactly(4, 7, 9);
  }

  private static List<Integer> linesWithSeries(Program program) throws IOException {
    return Explanation.of(program).stream()
        .filter(finding -> finding.text().contains("can stay on a device"))
        .map(Finding::line)
        .distinct()
        .toList();
  }

  private String method(int number) {
    return "static int m%d(int[] a, int[] b, Cell cell, IntConsumer given) { int x = %d; %s return x; }\n"
        .formatted(number, random.nextInt(9), statements(2, false));
  }

  private String statements(int depth, boolean inLoop) {
    return IntStream.range(0, 2 + random.nextInt(3))
        .mapToObj(_ -> statement(depth, inLoop))
        .collect(joining(" "));
  }

  private String statement(int depth, boolean inLoop) {
    String name = "v" + names++;
    return switch (random.nextInt(depth == 0 ? 8 : 14)) {
      case 0, 1 -> pick(OTHERS);
      case 2 -> inLoop ? "if (x % 3 == 1) " + pick(List.of("break;", "continue;")) : pick(QUIET);
      case 8, 9, 10 ->
          "for (int %1$s = 0; %1$s < 3; %1$s++) { %2$s }"
              .formatted(name, statements(depth - 1, true));
      case 11 ->
          "int %1$s = 0; do { %2$s } while (++%1$s < 3);"
              .formatted(name, statements(depth - 1, true));
      case 12 ->
          "if (x %% 2 == 0) { %s } else { %s }"
              .formatted(statements(depth - 1, inLoop), statement(depth - 1, inLoop));
      case 13 ->
          "try { %s } catch (RuntimeException %s) { x += a[0]; }"
              .formatted(statements(depth - 1, inLoop), name);
      default -> pick(QUIET);
    };
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
