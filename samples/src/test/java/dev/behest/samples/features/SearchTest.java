package dev.behest.samples.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.samples.features.Tally.Subset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final Comparator<Subset> BEST_FIRST =
      Comparator.<Subset>comparingInt(subset -> -subset.correct())
          .thenComparingInt(subset -> Long.bitCount(subset.mask()))
          .thenComparingLong(Subset::mask);

  @ParameterizedTest
  @CsvSource({"2, 1", "2, 2", "2, 7", "2, 11", "3, 7", "5, 4"})
  void agreesWithTheDefinition(int classes, int columns) {
    int[] labels = IntStream.range(0, 31).map(row -> row % classes).toArray();

    assertAgrees(table(random(labels, columns), labels));
  }

  @Test
  void copesWithDegenerateColumnsAndAClassOfOneRow() {
    int[] labels = IntStream.range(0, 24).map(row -> row == 7 ? 2 : row % 2).toArray();
    double[][] values = random(labels, 6);
    for (int row = 0; row < labels.length; row++) {
      values[row][0] = 5;
      values[row][1] = labels[row] == 0 ? 1 : values[row][1];
      values[row][2] = row == 3 ? 1 : 0;
      values[row][3] += 1e7;
      values[row][5] = values[row][4];
    }

    assertAgrees(table(values, labels));
  }

  @Test
  void countsATieAsWrong() {
    // Without the row at 0.4, the classes are mirror images around it.
    double[][] values = {{0.1}, {0.3}, {0.4}, {0.5}, {0.7}};
    Table table = table(values, new int[] {0, 0, 0, 1, 1});

    assertThat(Evidence.of(table).margins(1)[2]).isZero();
    assertAgrees(table(new double[][] {{1}, {3}, {4}, {5}, {7}}, new int[] {0, 0, 0, 1, 1}));
  }

  @Test
  void leavesAConstantTableToThePriors() {
    double[][] values = new double[5][2];

    assertThat(Search.all(Evidence.of(table(values, new int[] {0, 0, 0, 1, 1}))).best())
        .isEqualTo(new Subset(1, 0));
    assertThat(Search.all(Evidence.of(table(values, new int[] {0, 0, 0, 0, 1}))).best())
        .isEqualTo(new Subset(1, 4));
  }

  @Test
  void doesNotDependOnTheSplit() {
    Evidence evidence = Evidence.of(Table.bundled(12));

    assertThat(Search.leaf(evidence, 0, evidence.masks()))
        .usingRecursiveComparison()
        .isEqualTo(Search.all(evidence));
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "16, 15", "25, 127", "30, 255"})
  void knowsHowManyOrdersItMakes(int columns, long orders) {
    Evidence evidence = Evidence.of(Table.bundled(columns));

    assertThat(Search.orders(evidence)).isEqualTo(orders);
    assertThat(calls(evidence, 0, evidence.masks())).isEqualTo(orders);
  }

  private static long calls(Evidence evidence, long from, long to) {
    long middle = (from + to) / 2;
    return Search.isLeaf(evidence, from, to)
        ? 1
        : 1 + calls(evidence, from, middle) + calls(evidence, middle, to);
  }

  private static void assertAgrees(Table table) {
    int columns = table.features().size();
    List<Subset> ranked =
        LongStream.range(1, 1L << columns)
            .mapToObj(mask -> new Subset(mask, NaiveBayes.correctRows(table, mask)))
            .sorted(BEST_FIRST)
            .toList();

    Tally tally = Search.all(Evidence.of(table));

    assertThat(tally.subsets()).isEqualTo(ranked.size());
    assertThat(tally.totalCorrect()).isEqualTo(ranked.stream().mapToLong(Subset::correct).sum());
    assertThat(tally.best()).isEqualTo(ranked.getFirst());
    for (int size : IntStream.rangeClosed(1, columns).toArray()) {
      assertThat(ranked.stream().filter(subset -> Long.bitCount(subset.mask()) == size).findFirst())
          .contains(tally.bestOfSize(size));
    }
  }

  private static double[][] random(int[] labels, int columns) {
    var random = new Random(columns);
    double[][] values = new double[labels.length][columns];
    for (int row = 0; row < labels.length; row++) {
      for (int column = 0; column < columns; column++) {
        values[row][column] = random.nextGaussian() + 0.3 * labels[row] * (column % 4);
      }
    }
    return values;
  }

  private static Table table(double[][] values, int[] labels) {
    int classes = Arrays.stream(labels).max().orElseThrow() + 1;
    return new Table(names(values[0].length), names(classes), values, labels);
  }

  private static List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(i -> "n" + i).toList();
  }
}
