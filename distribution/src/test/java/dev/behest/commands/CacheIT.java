package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The cache that the embedded runs of a home share. {@code CacheTest} has what a key covers. */
class CacheIT extends InShell {
  private static final String PROGRAM =
      """
      import dev.behest.Order;
      class Cached {
        @Order(cache = true) static long[] table(int n) {
          System.out.println("computing");
          long[] table = new long[100_000];
          for (int i = 0; i < table.length; i++) table[i] = helper(i) + n;
          return table;
        }
        static long helper(int i) { return 2L * i; }
        public static void main(String[] args) { System.out.println(table(1)[99_999]); }
      }
      """;

  @Test
  void aLargeResultOutlivesItsJobUntilTheCacheIsPurged() throws Exception {
    assertThat(run(PROGRAM)).isEqualTo("computing\n199999\n");
    shell.output("purge");
    assertThat(run("// A comment.\n" + PROGRAM.replace("99_999", "50"))).isEqualTo("101\n");
    assertThat(run(PROGRAM.replace("2L", "3L"))).isEqualTo("computing\n299998\n");
    shell.output("purge", "--cache");
    assertThat(run(PROGRAM)).isEqualTo("computing\n199999\n");
  }

  private String run(String source) throws Exception {
    shell.write("Cached.java", source);
    return shell.output("run", "Cached.java");
  }
}
