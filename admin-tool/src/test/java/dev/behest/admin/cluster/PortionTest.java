package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Explanation;
import dev.behest.admin.program.Program;
import dev.behest.codegen.weave.Finding;
import org.junit.jupiter.api.Test;

/** {@code Parallel} on a client's slots, and what {@code explain} says of it. */
class PortionTest {
  @Test
  void reductionsAndGridsMeanTheSameHoweverTheyAreCutUp() throws Exception {
    Program program =
        Layout.compile(
            """
            import dev.behest.*;
            import java.util.*;
            import java.util.stream.*;
            public class Main {
              static double tree(double[] terms, int from, int count) {
                if (count <= 1) return count == 0 ? 0 : terms[from];
                int half = Integer.highestOneBit(count - 1);
                return tree(terms, from, half) + tree(terms, from + half, count - half);
              }
              @Order static String check(int n) {
                double[] d = new Random(n).doubles(n, -1, 1).map(x -> Math.pow(x, 31) * 1e12).toArray();
                int[] k = new Random(n).ints(n).toArray();
                int[][] cells = new int[n % 100][7];
                Parallel.range(cells.length, 7, (row, column) -> cells[row][column] += 7 * row + column);
                return "" + Stream.of(
                    Parallel.sumDouble(n, i -> d[i]) == tree(d, 0, n),
                    Parallel.minDouble(n, i -> d[i]) == DoubleStream.of(d).min().orElse(1 / 0.0),
                    Parallel.maxDouble(n, i -> d[i]) == DoubleStream.of(d).max().orElse(-1 / 0.0),
                    Parallel.sumInt(n, i -> k[i]) == IntStream.of(k).sum(),
                    Parallel.minInt(n, i -> k[i]) == IntStream.of(k).min().orElse(Integer.MAX_VALUE),
                    Parallel.maxInt(n, i -> k[i]) == IntStream.of(k).max().orElse(Integer.MIN_VALUE),
                    Parallel.minLong(n, i -> 5L * k[i]) == IntStream.of(k).mapToLong(x -> 5L * x).min().orElse(Long.MAX_VALUE),
                    Parallel.maxLong(n, i -> 5L * k[i]) == IntStream.of(k).mapToLong(x -> 5L * x).max().orElse(Long.MIN_VALUE),
                    Arrays.equals(Stream.of(cells).flatMapToInt(IntStream::of).toArray(), IntStream.range(0, 7 * cells.length).toArray())
                ).map(right -> right ? "y" : "n").collect(Collectors.joining());
              }
              public static void main(String[] args) {
                for (int n : new int[] {0, 1, 3, 257, 4_099, 100_003}) System.out.println(check(n));
                System.out.println(Parallel.sumDouble(2, i -> -0.0) + " " + Parallel.minDouble(2, i -> i == 0 ? 0.0 : -0.0) + " " + Parallel.maxDouble(9, i -> i / (double) i));
                try {
                  Parallel.range(100, 50, (row, column) -> { if (row * column > 900) throw new IllegalStateException(row + "," + column); });
                } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
              }
            }
            """);
    Result expected = new Result("yyyyyyyyy\n".repeat(6) + "0.0 -0.0 NaN\n19,48\n", "", 0);
    assertThat(PlainJava.run(program)).isEqualTo(expected);
    for (Layout layout : Layout.values()) {
      assertThat(layout.run(program)).as(layout.name()).isEqualTo(expected);
    }
  }

  @Test
  void explainSaysWhereEachCanRunAndWhyNot() throws Exception {
    Program program =
        Layout.compile(
            """
            import dev.behest.*;
            public class Main {
              @Order static long whole() { return Parallel.sumLong(9, i -> i); }
              @Order static double exact() { return Parallel.sumDouble(9, Math::sin); }
              @Order(fastMath = true) static double fast() { return Parallel.sumDouble(9, Math::sin); }
              static void print() { Parallel.range(9, 9, (i, j) -> say(i)); }
              static void say(int i) { System.out.println(i); }
              static void given(java.util.function.IntConsumer body) { Parallel.range(9, body); }
              public static void main(String[] args) {}
            }
            """);
    assertThat(Explanation.of(program))
        .filteredOn(finding -> finding.kind() == Finding.Kind.PORTION)
        .map(finding -> finding.line() + " " + finding.text() + " / " + finding.advice())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("3 can run on any device / null"),
            line ->
                assertThat(line).contains("4 runs in Java, unless", "Main.java:4: calls Math.sin"),
            line ->
                assertThat(line).contains("5 can run on a device that has doubles", "last bits"),
            line ->
                assertThat(line)
                    .contains("6 runs in Java / Main.java:7: uses the field System.out"),
            line -> assertThat(line).contains("8 its body is not written at the call"));
  }
}
