package dev.behest.samples.mergesort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeSortTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 1001, MergeSort.SHORT + 1, 3 * MergeSort.SHORT})
  void agreesWithTheJdkAndLeavesItsArgumentAlone(int count) {
    int[] numbers = new Random(count).ints(count, -5000, 5000).toArray();
    int[] expected = numbers.clone();
    int[] sorted = MergeSort.sort(numbers);
    assertThat(numbers).isEqualTo(expected);
    Arrays.sort(expected);
    assertThat(sorted).isEqualTo(expected);
  }

  @Test
  void thePrintedCheckTellsSortedFromShuffled() {
    int[] numbers = MergeSort.shuffled(1000);
    assertThat(MergeSort.outOfPlace(numbers)).isGreaterThan(990);
    Arrays.sort(numbers);
    assertThat(MergeSort.outOfPlace(numbers)).isZero();
  }
}
