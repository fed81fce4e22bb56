package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Records;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Chains of short orders, which the server sends to a client ahead of their inputs. */
class ChainTest {
  @Test
  void chainsGiveJavasAnswersAndStopAtAFailure() throws IOException {
    try (TestCluster cluster = new TestCluster(1, 2)) {
      TestCluster.Run run =
          cluster.start(
              cluster.compile(
                  """
                  import dev.behest.*;
                  class Main {
                    @Order static long next(long value, int link) { return value * 31 + link; }
                    @Order static int[] push(int[] pair, long by) { return new int[] {pair[1], pair[0] + (int) by}; }
                    @Order static int upTo(int value, int limit) {
                      if (value == limit) throw new IllegalStateException("at " + value);
                      return value + 1;
                    }
                    @Order static void split(long value, @Out Data<Long> twice, @Out Data<Long> more) {
                      twice.set(2 * value);
                      more.set(value + 1);
                    }
                    public static void main(String[] args) {
                      long a = 1, b = 2, plain = 1;
                      for (int link = 0; link < 3000; link++) {
                        a = next(a, link);
                        b = next(b, 0);
                        plain = plain * 31 + link;
                      }
                      System.out.println(a == plain && b != 0);
                      int[] pair = {0, 0};
                      for (int link = 0; link < 500; link++) pair = push(pair, 2);
                      System.out.println(pair[0] + " " + pair[1]);
                      Data<Long> box = Data.of(0L);
                      for (int link = 0; link < 500; link++) {
                        Data<Long> twice = Data.empty(), more = Data.empty();
                        split(box.get(), twice, more);
                        box = more;
                      }
                      System.out.println(box.get());
                      try {
                        int value = 0;
                        for (int link = 0; link < 1000; link++) value = upTo(value, 700);
                        System.out.println(value);
                      } catch (IllegalStateException e) {
                        System.out.println(e.getMessage());
                      }
                    }
                  }
                  """),
              0,
              false);

      assertThat(run.await()).isEqualTo(new Result("true\n500 500\n500\nat 700\n", "", 0));
      assertThat(
              cluster.server().status(run.id).counts().stream().mapToLong(Records.Count::ran).sum())
          .isEqualTo(6000 + 500 + 500 + 701);
    }
  }
}
