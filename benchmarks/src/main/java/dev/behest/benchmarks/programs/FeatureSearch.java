package dev.behest.benchmarks.programs;

import dev.behest.samples.features.Evidence;
import dev.behest.samples.features.Search;
import dev.behest.samples.features.Table;
import dev.behest.samples.features.Tally;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveTask;

/** The main job at 25 columns, or as many as its argument says. */
public final class FeatureSearch {
  public static final int COLUMNS = 25;

  /** From the reference answers: subsets, total correct, and the best subset's correct rows. */
  public static final Map<Integer, String> ANSWERS =
      Map.of(
          23,
          "8388607,4381703172,550",
          24,
          "16777215,8794014271,551",
          25,
          "33554431,17633708675,554");

  private FeatureSearch() {}

  public static void main(String[] args) {
    Evidence evidence =
        Evidence.of(Table.bundled(args.length > 0 ? Integer.parseInt(args[0]) : COLUMNS));
    Rounds.time(() -> answer(Search.all(evidence)));
  }

  public static long orders() {
    return Search.orders(evidence());
  }

  private static Evidence evidence() {
    return Evidence.of(Table.bundled(COLUMNS));
  }

  private static String answer(Tally tally) {
    return tally.subsets() + "," + tally.totalCorrect() + "," + tally.best().correct();
  }

  /** The same split and the same leaves, for plain {@code java}. */
  @SuppressWarnings("serial")
  public static final class OnPool extends RecursiveTask<Tally> {
    private final Evidence evidence;
    private final long from;
    private final long to;

    private OnPool(Evidence evidence, long from, long to) {
      this.evidence = evidence;
      this.from = from;
      this.to = to;
    }

    public static void main(String[] args) {
      Evidence evidence = evidence();
      try (ForkJoinPool pool = new ForkJoinPool()) {
        Rounds.time(() -> answer(pool.submit(new OnPool(evidence, 0, evidence.masks())).join()));
      }
    }

    @Override
    protected Tally compute() {
      if (Search.isLeaf(evidence, from, to)) {
        return Search.leaf(evidence, from, to);
      }
      long middle = (from + to) / 2;
      OnPool right = new OnPool(evidence, middle, to);
      right.fork();
      return new OnPool(evidence, from, middle).compute().merge(right.join());
    }
  }
}
