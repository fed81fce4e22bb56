package dev.behest.samples.mergesort;

import dev.behest.Order;
import dev.behest.samples.Size;
import java.util.Arrays;
import java.util.Random;

/** Sorts the numbers from 0 up, shuffled, so that each must end at its own index. */
public final class MergeSort {
  /** A piece this short takes some milliseconds, and is not worth more orders. */
  static final int SHORT = 1 << 17;

  private MergeSort() {}

  public static void main(String[] args) {
    int count = Size.parseOrExit("mergesort", args, new Size("COUNT", 16_000_000, 100_000_000))[0];
    int[] numbers = shuffled(count);
    int[] sorted = sort(numbers);
    System.out.println("Numbers: " + count);
    System.out.println("Out of place before: " + outOfPlace(numbers));
    System.out.println("Out of place after: " + outOfPlace(sorted));
  }

  @Order
  static int[] sort(int[] numbers) {
    if (numbers.length <= SHORT) {
      return sortShort(numbers, 0, numbers.length);
    }
    int middle = numbers.length / 2;
    int[] left = Arrays.copyOfRange(numbers, 0, middle);
    int[] right = Arrays.copyOfRange(numbers, middle, numbers.length);
    return merge(sort(left), sort(right));
  }

  @Order
  static int[] merge(int[] left, int[] right) {
    return interleave(left, right);
  }

  private static int[] sortShort(int[] numbers, int from, int to) {
    if (to - from < 2) {
      return Arrays.copyOfRange(numbers, from, to);
    }
    int middle = (from + to) / 2;
    return interleave(sortShort(numbers, from, middle), sortShort(numbers, middle, to));
  }

  private static int[] interleave(int[] left, int[] right) {
    int[] merged = new int[left.length + right.length];
    int l = 0;
    int r = 0;
    for (int i = 0; i < merged.length; i++) {
      boolean fromLeft = r == right.length || (l < left.length && left[l] <= right[r]);
      merged[i] = fromLeft ? left[l++] : right[r++];
    }
    return merged;
  }

  static int[] shuffled(int count) {
    Random random = new Random(1);
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      int other = random.nextInt(i + 1);
      numbers[i] = numbers[other];
      numbers[other] = i;
    }
    return numbers;
  }

  static int outOfPlace(int[] numbers) {
    int count = 0;
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] != i) {
        count++;
      }
    }
    return count;
  }
}
