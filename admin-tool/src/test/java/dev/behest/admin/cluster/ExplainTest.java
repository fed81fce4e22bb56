package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Explanation;
import dev.behest.codegen.weave.Finding;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainTest {
  @Test
  void listsEachOrderAndWaitByLine() throws IOException {
    List<Finding> findings =
        Explanation.of(
            Layout.compile(
                """
                import dev.behest.*;
                class Main {
                  static int hits;
                  @Order static int f(int n) { return n; }
                  @Order static long size(java.nio.file.Path file) { return 0; }
                  public static void main(String[] args) throws Exception {
                    int[] all = new int[9];
                    for (int i = 0; i < 9; i++) all[i] = f(i) + 1;
                    hits = 0;
                    for (int i = 0; i < 9; i++) {
                      int n = f(i);
                      if (n > 3) break;
                    }
                    for (int i = 0; i < 9; i++) {
                      f(i);
                      Thread.sleep(1);
                    }
                    size(null);
                    java.util.stream.IntStream.of(1).map(Main::f).sum();
                  }
                  static int helper() {
                    return f(1);
                  }
                }
                """));
    assertThat(
            findings.stream()
                .map(finding -> finding.line() + " " + finding.kind() + " " + finding.text()))
        .containsExactly(
            "8 ORDER Main.f",
            "9 WAIT for all pending orders, before writing the field hits",
            "11 ORDER Main.f",
            "11 LOOP waits on every turn, at line 12, so its calls to Main.f run one at a time",
            "12 WAIT for the result of Main.f, to decide a branch",
            "15 ORDER Main.f",
            "15 LOOP waits on every turn, at line 16, so its calls to Main.f run one at a time",
            "16 WAIT for all pending orders, before calling Thread.sleep, which may do something that a failure could not take back",
            "18 PLAIN Main.size, because files do not travel",
            "19 PLAIN Main.f, through a method reference",
            "19 WAIT for all pending orders, before calling IntStream.of, which may do something that a failure could not take back",
            "22 ORDER Main.f",
            "22 WAIT for all pending orders, before returning");
    assertThat(findings.get(4).advice()).startsWith("Make the calls first");
    assertThat(findings.getLast().advice()).contains("mark this method @Order");
  }

  @Test
  void findsNoWaitingLoopAmongTheShapesThatOverlap() throws IOException {
    assertThat(Explanation.of(Layout.resource("Together")))
        .anyMatch(finding -> finding.kind() == Finding.Kind.ORDER)
        .noneMatch(finding -> finding.kind() == Finding.Kind.LOOP)
        .noneMatch(
            finding -> finding.advice() != null && finding.text().contains("unready element"));
  }
}
