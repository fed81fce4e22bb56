package dev.behest.admin.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AxisTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1..3|1 2 3",
        "3..1|3 2 1",
        " 1 .. 10 : 4 |1 5 9",
        "0..0.3:0.1|0 0.1 0.2 0.3",
        "1e2..3e2:1e2|100 200 300",
        "a, b ,c\\,d|a b c,d",
        "7,1..2|7 1 2",
        "-1..-3:-2|-1 -3"
      })
  void readsRangesAndLists(String text, String values) {
    assertThat(valuesOf(Axis.of("x", text, false))).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource({
    "1..3:0, never get to its end",
    "1..3:-1, never get to its end",
    "0.1..0.9, needs a step",
    "0..1e30, more rows than"
  })
  void refusesRangesThatCannotBeMeant(String text, String reason) {
    assertThatThrownBy(() -> Axis.of("x", text, false)).hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "*.dat|a.dat b[1].dat",
        "*/*.dat|d/c.dat",
        "**/*.dat|a.dat b[1].dat d/c.dat d/e/f.dat",
        "*.{dat,txt}|a.dat b[1].dat g.txt",
        "b[1].dat|b[1].dat",
        ".*|.h.dat"
      })
  void findsFilesAsAShellWould(String glob, String names) throws IOException {
    Files.createDirectories(root.resolve("d/e"));
    for (String name : List.of("a.dat", "b[1].dat", "d/c.dat", "d/e/f.dat", "g.txt", ".h.dat")) {
      Files.createFile(root.resolve(name));
    }

    assertThat(valuesOf(Axis.of("x", root + "/" + glob, true)).replace(root + "/", ""))
        .isEqualTo(names);
  }

  private static String valuesOf(Axis axis) {
    return LongStream.range(0, axis.size())
        .mapToObj(axis.values())
        .collect(Collectors.joining(" "));
  }
}
