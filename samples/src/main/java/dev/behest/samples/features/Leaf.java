package dev.behest.samples.features;

import dev.behest.Parallel;
import java.util.List;

/**
 * A range of masks that came from halving, so that they differ only in their lowest bits. Those
 * bits are cut in parts, each with a table of partial sums that fits a processor's cache. A subset
 * then costs under two additions a margin, however many columns it has.
 *
 * <p>An iteration of the P portion takes a group of consecutive masks, and keeps only their total
 * and their best of each size, so little has to come back from a device.
 */
public final class Leaf {
  /** The four subsets of the two lowest columns are counted together, and share their loads. */
  public static final int SMALLEST = 4;

  /** A place in a group fits in this many bits. */
  private static final int PLACE_BITS = 7;

  private static final int LAST_PLACE = (1 << PLACE_BITS) - 1;

  private final int columns;
  private final long from;
  private final int rows;
  private final int width;
  private final int groupBits;
  private final int lowBits;
  private final int groups;
  private final long[] first;
  private final long[] second;
  private final long[] inner;
  private final long[] low;

  /** Each less one, so that a margin is positive just if the sum's sign bit is clear. */
  private final long[] high;

  /** By size and then by group: the correct rows, above the place counted from the end. */
  private final int[] best;

  public Leaf(Evidence evidence, long from, int size) {
    int bits = Integer.numberOfTrailingZeros(size);
    this.from = from;
    columns = evidence.columns();
    rows = evidence.rows();
    width = evidence.width();
    groupBits = Math.min(PLACE_BITS, 2 + (bits - 2) / 3);
    lowBits = (bits - groupBits) / 2;
    groups = size >> groupBits;
    first = evidence.terms(0);
    second = evidence.terms(1);
    inner = evidence.partialSums(new long[width], 2, groupBits);
    low = evidence.partialSums(new long[width], groupBits, groupBits + lowBits);
    long[] base = evidence.margins(from);
    for (int at = 0; at < width; at++) {
      base[at]--;
    }
    high = evidence.partialSums(base, groupBits + lowBits, bits);
    best = new int[(groupBits + 1) * groups];
  }

  Tally tally() {
    return tally(Parallel.sumLong(groups, this::countGroup));
  }

  /** Returns the sum of the group's values. */
  public long countGroup(int group) {
    int l = (group & ((1 << lowBits) - 1)) * width;
    int h = (group >> lowBits) * width;
    long total = 0;
    for (int place = 0; place < 1 << groupBits; place += SMALLEST) {
      total += width == rows ? countTwoClasses(group, place, l, h) : countAny(group, place, l, h);
    }
    return total;
  }

  /** One margin a row: a flat loop, which the JIT compiler vectorizes. */
  private long countTwoClasses(int group, int place, int l, int h) {
    int i = place / SMALLEST * width;
    long neither = 0;
    long withFirst = 0;
    long withSecond = 0;
    long both = 0;
    for (int at = 0; at < rows; at++) {
      long sum = low[l + at] + high[h + at] + inner[i + at];
      long more = sum + first[at];
      neither += sum >>> 63;
      withFirst += more >>> 63;
      withSecond += (sum + second[at]) >>> 63;
      both += (more + second[at]) >>> 63;
    }
    return offer(group, place, neither)
        + offer(group, place + 1, withFirst)
        + offer(group, place + 2, withSecond)
        + offer(group, place + 3, both);
  }

  private long countAny(int group, int place, int l, int h) {
    int i = place / SMALLEST * width;
    long total = 0;
    for (int pair = 0; pair < SMALLEST; pair++) {
      long hasFirst = -(pair & 1);
      long hasSecond = -(pair >> 1);
      long wrong = 0;
      for (int row = 0; row < rows; row++) {
        long signs = 0;
        for (int at = row; at < width; at += rows) {
          signs |=
              low[l + at]
                  + high[h + at]
                  + inner[i + at]
                  + (first[at] & hasFirst)
                  + (second[at] & hasSecond);
        }
        wrong += signs >>> 63;
      }
      total += offer(group, place + pair, wrong);
    }
    return total;
  }

  private long offer(int group, int place, long wrong) {
    int correct = rows - (int) wrong;
    int at = Integer.bitCount(place) * groups + group;
    best[at] = Math.max(best[at], (correct << PLACE_BITS) | (LAST_PLACE - place));
    return correct;
  }

  /** To be called once every group has been counted, with the sum of what that gave. */
  public Tally tally(long total) {
    Tally tally = new Tally(columns, (long) groups << groupBits, total);
    for (int size = 0; size <= groupBits; size++) {
      for (int group = 0; group < groups; group++) {
        int entry = best[size * groups + group];
        long mask = from + ((long) group << groupBits) + LAST_PLACE - (entry & LAST_PLACE);
        tally.offer(mask, entry >> PLACE_BITS);
      }
    }
    return tally;
  }

  /** What the benchmarks' own kernels need. The arrays are the leaf's own. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Parts(
      int rows, int groupBits, int lowBits, int groups, List<long[]> tables, int[] best) {}

  public Parts parts() {
    return new Parts(
        rows, groupBits, lowBits, groups, List.of(first, second, inner, low, high), best);
  }
}
