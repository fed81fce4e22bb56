package dev.behest.samples.features;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TableReaderTest {
  private static final String PLAIN =
      """
      size,größe,kind
      1.5,1001,pear
      2.125,-20,pear
      3.25,30,plum
      4,40,plum
      """;

  private static final Table TABLE =
      new Table(
          List.of("size", "größe"),
          List.of("pear", "plum"),
          new double[][] {{1.5, 1001}, {2.125, -20}, {3.25, 30}, {4, 40}},
          new int[] {0, 0, 1, 1});

  static Stream<String> sameTable() {
    String semicolons = PLAIN.replace(',', ';');
    return Stream.of(
        PLAIN,
        "\uFEFF" + PLAIN,
        PLAIN.strip(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(',', '\t'),
        semicolons,
        semicolons.replace('.', ','),
        "sep=;\n" + semicolons,
        PLAIN.replaceAll("[^,\n]+", "\"$0\"").replace('.', ','),
        PLAIN.replaceAll("[^,\n]+", " \"$0\" "),
        PLAIN.replace(",", "\u00A0 , "),
        PLAIN.replace("\n", "\n\n,,\n"),
        PLAIN.replace("\n", ",,\n"),
        PLAIN.replaceAll("(?m)^", ","),
        "Fruit, 2024\nBy the lab,,\n\n" + PLAIN,
        PLAIN.replace("ö", "o\u0308"),
        PLAIN.replace("1001", "\"1,001.00\""),
        PLAIN.replace("1001", "1 001"),
        PLAIN.replace("1001", "1.001E+03").replace('-', '−'));
  }

  @ParameterizedTest
  @MethodSource
  void sameTable(String text) {
    assertThat(read(text)).usingRecursiveComparison().isEqualTo(TABLE);
  }

  static Stream<Arguments> refused() {
    String rows = PLAIN.substring(PLAIN.indexOf('\n') + 1);
    return Stream.of(
        arguments(PLAIN.replace("30", "NaN"), "line 4, column 2: \"NaN\" is not a number"),
        arguments(PLAIN.replace("30", "1d"), "line 4, column 2: \"1d\" is not a number"),
        arguments(PLAIN.replace("30", "30%"), "line 4, column 2: \"30%\" is not a number"),
        arguments(PLAIN.replace("30", "1e999"), "line 4, column 2: \"1e999\" is outside"),
        arguments(PLAIN.replace("30", "1e-999"), "line 4, column 2: \"1e-999\" is outside"),
        arguments(PLAIN.replace("30", ""), "line 4, column 2: the cell is empty"),
        arguments(PLAIN.replace("30,plum", "30"), "line 4, column 3: the row ends"),
        arguments(PLAIN.replace("1001", "1,001"), "line 2, column 4: \"pear\" has no name"),
        arguments(PLAIN.replace("1001", "\"1,001\""), "line 2, column 2: \"1,001\" may hold"),
        arguments("a;b\n1.001;x\n999;y\n", "line 2, column 1: \"1.001\" may hold"),
        arguments("a;b\n1,001;x\n999;y\n", "line 2, column 1: \"1,001\" may hold"),
        arguments("a;b\n1,5;x\n1.001;y\n", "line 3, column 1: \"1.001\" may hold"),
        arguments("a;b\n1,5;x\n2.5;y\n", "line 3, column 1: \"2.5\" has another decimal mark"),
        arguments(rows, "line 1, column 1: this looks like data"),
        arguments("size,kind\n" + rows, "line 2, column 1: this looks like data"),
        arguments(PLAIN + PLAIN, "line 6, column 1: \"size\" is not a number"),
        arguments(PLAIN + "10.875,1051,\n", "line 6, column 3: \"\" is a missing class"),
        arguments(PLAIN + "5,50,ｐlum.\n", "line 6, column 3: \"ｐlum.\" may or may not be"),
        arguments(PLAIN + "11,1051,Total\n", "line 6, column 3: this looks like a row of totals"),
        arguments(PLAIN + "10.875,1051,Summe\n", "line 6, column 3: this looks like a row of"),
        arguments(PLAIN + "5,50,Plum\n", "line 6, column 3: \"Plum\" may or may not be"),
        arguments(PLAIN + "5,50,#N/A\n", "line 6, column 3: \"#N/A\" is a missing class"),
        arguments(PLAIN.replace("30,", "30,\""), "line 4, column 3: the class runs over"),
        arguments(PLAIN.replace("30", "\"3\"0"), "line 4"),
        arguments(PLAIN.replace("plum", "pear"), "line 1, column 3: every row has the class"),
        arguments(PLAIN.replace("größe", "size"), "line 1, column 2: an earlier column is named"),
        arguments(PLAIN.replace("size", ""), "line 2, column 1: \"1.5\" has no name"),
        arguments("size,kind\n", "line 1, column 1: there are no rows"),
        arguments("size kind\n1 pear\n", "line 1, column 1: no row has numbers and a class"),
        arguments("\r\n\r\n", "the file is empty"));
  }

  @ParameterizedTest
  @MethodSource
  void refused(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void readsAnEncodingOnlyIfTheFileNamesIt() {
    assertThat(read(("\uFEFF" + PLAIN).getBytes(UTF_16LE)))
        .usingRecursiveComparison()
        .isEqualTo(TABLE);
    assertThatThrownBy(() -> read(PLAIN.getBytes(ISO_8859_1)))
        .hasMessageContaining("line 1, column 2: this is not UTF-8");
  }

  @Test
  void takesTheDecimalMarkThatItIsGiven() {
    Sheet sheet = sheet("a;b\n1.001;x\n999;y\n".getBytes(UTF_8));

    assertThat(TableReader.read(sheet, null, null, DecimalMark.COMMA).value(0, 0)).isEqualTo(1001);
    assertThat(TableReader.read(sheet, null, null, DecimalMark.POINT).value(0, 0)).isEqualTo(1.001);
  }

  @Test
  void findsTheLabelInAnyPlaceAndCase(@TempDir Path directory) throws IOException {
    Path plain = Files.writeString(directory.resolve("plain.csv"), PLAIN);
    Path moved =
        Files.writeString(
            directory.resolve("moved.csv"), PLAIN.replaceAll("(?m)^(.*),(\\w+)$", "$2,$1,note"));

    assertThat(Outcome.of(moved.toString(), "--label", "KIND", "--columns", "2"))
        .isEqualTo(Outcome.of(plain.toString()))
        .returns(0, Outcome::exitCode);
  }

  @Test
  void warnsOfAClassOfOneRow(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("slip.csv"), PLAIN + "5,50,plun\n");

    Outcome outcome = Outcome.of(file.toString());

    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.err()).hasLineCount(1).contains("only one row has the class \"plun\"");
  }

  @Test
  void takesNumbersAsNamesWhenTheLabelIsNamed() {
    Sheet sheet = sheet(PLAIN.replace("size,größe", "400,410").getBytes(UTF_8));

    assertThat(TableReader.read(sheet, null, "kind", null).features())
        .containsExactly("400", "410");
  }

  @Test
  void refusesAMeasurementAsTheClass() {
    assertThatThrownBy(() -> TableReader.read(Table.bundledSheet(), 3, "mean area", null))
        .hasMessageContaining("hardly a class");
  }

  private static Table read(String text) {
    return read(text.getBytes(UTF_8));
  }

  private static Table read(byte[] bytes) {
    return TableReader.read(sheet(bytes), null, null, null);
  }

  private static Sheet sheet(byte[] bytes) {
    return Sheet.read("fruit.csv", () -> bytes);
  }
}
