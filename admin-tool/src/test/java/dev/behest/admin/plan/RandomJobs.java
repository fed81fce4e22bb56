package dev.behest.admin.plan;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Sketch;
import dev.behest.protocol.trace.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded graphs with nesting, data, waits, short orders and P portions. */
final class RandomJobs {
  private RandomJobs() {}

  static RatedGraph of(int seed) {
    Sketch job = new Sketch();
    Random random = new Random(seed);
    fill(job.main, 0, Math.pow(10, -random.nextInt(5)), random);
    return job.graph();
  }

  private static void fill(Sketch.Order order, int depth, double seconds, Random random) {
    List<Sketch.Order> made = new ArrayList<>();
    int calls =
        depth == 0
            ? 5 + random.nextInt(30)
            : depth < 3 && random.nextInt(4) == 0 ? random.nextInt(6) : 0;
    for (int i = 0; i < calls; i++) {
      Sketch.Order[] inputs =
          random
              .ints(Math.min(made.size(), random.nextInt(3)), 0, Math.max(1, made.size()))
              .mapToObj(made::get)
              .toArray(Sketch.Order[]::new);
      Sketch.Order child = order.call("f" + random.nextInt(3), inputs);
      child.gives(random.nextBoolean() ? 0 : 3 * random.nextDouble());
      fill(child, depth + 1, seconds, random);
      made.add(child);
      if (random.nextInt(8) == 0) {
        order.await(made.get(random.nextInt(made.size()))).work(seconds * random.nextDouble());
      }
    }
    long own = Sketch.nanos(seconds * random.nextDouble());
    Work.Folded folded =
        random.nextInt(4) > 0 ? Work.Folded.NONE : new Work.Folded(100, 4 * own, own / 2, 1);
    order.await().work(new Work(own, 0, 0, 0, 0, folded));
  }
}
