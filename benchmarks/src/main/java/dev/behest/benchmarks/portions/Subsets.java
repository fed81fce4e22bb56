package dev.behest.benchmarks.portions;

import dev.behest.samples.features.Evidence;
import dev.behest.samples.features.Leaf;
import dev.behest.samples.features.Search;
import dev.behest.samples.features.Table;
import dev.behest.samples.features.Tally;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jocl.cl_mem;

/** The main job. Every form has the same leaves, and makes their tables on all cores. */
final class Subsets implements Workload {
  private final Evidence evidence;

  Subsets(int columns) {
    evidence = Evidence.of(Table.bundled(columns));
  }

  @Override
  public Object asWritten() {
    return Search.all(evidence);
  }

  private Tally search(ToLongFunction<Leaf> countGroups) {
    int size = Search.leafSize(evidence);
    return LongStream.range(0, evidence.masks() / size)
        .parallel()
        .mapToObj(i -> new Leaf(evidence, i * size, size))
        .map(leaf -> leaf.tally(countGroups.applyAsLong(leaf)))
        .reduce(Tally::merge)
        .orElseThrow();
  }

  @Override
  public Object asStream() {
    return search(
        leaf -> IntStream.range(0, leaf.parts().groups()).mapToLong(leaf::countGroup).sum());
  }

  @Override
  public Supplier<Object> byHand() {
    Leaf.Parts shape = new Leaf(evidence, 0, Search.leafSize(evidence)).parts();
    ThreadLocal<ToLongFunction<Leaf>> own = ThreadLocal.withInitial(() -> withOwnQueue(shape));
    return () -> search(leaf -> own.get().applyAsLong(leaf));
  }

  private static ToLongFunction<Leaf> withOwnQueue(Leaf.Parts shape) {
    Handwork work = new Handwork("features");
    int[] totals = new int[shape.groups()];
    List<cl_mem> buffers =
        Stream.concat(shape.tables().stream(), Stream.of(shape.best(), totals))
            .map(Handwork::bufferFor)
            .toList();
    Object[] arguments =
        Stream.concat(
                buffers.stream(),
                Stream.of(shape.rows(), shape.groupBits(), shape.lowBits(), shape.groups()))
            .toArray();
    return leaf -> {
      List<long[]> tables = leaf.parts().tables();
      for (int i = 0; i < tables.size(); i++) {
        work.write(buffers.get(i), tables.get(i));
      }
      work.launch(new long[] {totals.length}, arguments);
      work.read(buffers.get(tables.size()), leaf.parts().best());
      work.read(buffers.getLast(), totals);
      return IntStream.of(totals).asLongStream().sum();
    };
  }

  @Override
  public Supplier<Object> withAparapi() {
    Groups groups = new Groups(new Leaf(evidence, 0, Search.leafSize(evidence)).parts());
    return () -> search(groups::count);
  }

  /** Each kernel has an OpenCL context of its own, so the threads share one. */
  private static final class Groups extends AparapiKernel {
    final int rows;
    final int groupBits;
    final int lowBits;
    final int groups;
    final long[] first;
    final long[] second;
    final long[] inner;
    final long[] low;
    final long[] high;
    final int[] best;
    final int[] totals;
    private final List<long[]> tables;

    Groups(Leaf.Parts shape) {
      rows = shape.rows();
      groupBits = shape.groupBits();
      lowBits = shape.lowBits();
      groups = shape.groups();
      tables = shape.tables().stream().map(long[]::clone).toList();
      first = tables.get(0);
      second = tables.get(1);
      inner = tables.get(2);
      low = tables.get(3);
      high = tables.get(4);
      best = shape.best();
      totals = new int[groups];
    }

    synchronized long count(Leaf leaf) {
      for (int i = 0; i < tables.size(); i++) {
        System.arraycopy(leaf.parts().tables().get(i), 0, tables.get(i), 0, tables.get(i).length);
        put(tables.get(i));
      }
      runLine(groups);
      get(best).get(totals);
      System.arraycopy(best, 0, leaf.parts().best(), 0, best.length);
      return IntStream.of(totals).asLongStream().sum();
    }

    @Override
    public void run() {
      int group = getGlobalId();
      if (group < groups) {
        for (int size = 0; size <= groupBits; size++) {
          best[size * groups + group] = 0;
        }
        int l = (group & ((1 << lowBits) - 1)) * rows;
        int h = (group >> lowBits) * rows;
        int total = 0;
        for (int place = 0; place < 1 << groupBits; place += 4) {
          int i = place / 4 * rows;
          long neither = 0;
          long withFirst = 0;
          long withSecond = 0;
          long both = 0;
          for (int at = 0; at < rows; at++) {
            long sum = low[l + at] + high[h + at] + inner[i + at];
            long more = sum + first[at];
            neither -= sum >> 63;
            withFirst -= more >> 63;
            withSecond -= (sum + second[at]) >> 63;
            both -= (more + second[at]) >> 63;
          }
          total += offer(group, place, rows - (int) neither);
          total += offer(group, place + 1, rows - (int) withFirst);
          total += offer(group, place + 2, rows - (int) withSecond);
          total += offer(group, place + 3, rows - (int) both);
        }
        totals[group] = total;
      }
    }

    int offer(int group, int place, int correct) {
      int at = popcount(place) * groups + group;
      best[at] = max(best[at], (correct << 7) | (127 - place));
      return correct;
    }
  }
}
