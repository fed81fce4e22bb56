package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import java.io.IOException;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each shape makes four calls that can only end once all four have begun. */
class OverlapTest {
  private static Program program;

  @BeforeAll
  static void compile() throws IOException {
    program = Layout.resource("Together");
  }

  @AfterAll
  static void removeBarrier() {
    System.getProperties().remove("barrier");
  }

  @ParameterizedTest
  @CsvSource({
    "locals, 10",
    "arguments, 10",
    "converted, 10.0",
    "data, 10",
    "dataChain, 20",
    "outBoxes, 10",
    "returned, 10",
    "voidLoop, done",
    "freshArguments, 10",
    "listReads, 10",
    "insideTry, 10",
    "afterQuickResult, 10",
    "instances, 10",
    "expression, 3",
    "array, 10",
    "wavefront, 70",
    "list, 14",
    "map, 5",
    "accumulations, 17.0",
    "inOut, 5",
    "printing, +1+2+3+4",
    "everydayCalls, 0 1 2 3 3",
    "portion, 6"
  })
  void overlaps(String shape, String answer) throws IOException {
    // A portion is shared among the slots of one client only.
    for (Layout layout :
        shape.equals("portion")
            ? new Layout[] {Layout.FOUR_SLOTS}
            : new Layout[] {Layout.FOUR_SLOTS, Layout.TWO_CLIENTS}) {
      System.getProperties().put("barrier", new CyclicBarrier(4));
      assertThat(layout.run(program, shape))
          .as(layout.name())
          .isEqualTo(new Result(answer + "\n", "", 0));
    }
  }
}
