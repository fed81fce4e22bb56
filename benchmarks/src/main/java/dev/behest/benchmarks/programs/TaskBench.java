package dev.behest.benchmarks.programs;

import dev.behest.Data;
import dev.behest.Order;
import dev.behest.benchmarks.drivers.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Takes a graph, a width, a number of steps and each task's turns of work. Counts the tasks. */
public final class TaskBench {
  /** Rounds with no work get the runtime compiled soonest. */
  private static final Duration WARM_UP = Duration.ofSeconds(10);

  private TaskBench() {}

  /** A task's result names it, so that one that is given another's fails. */
  @Order
  static long task(Graph graph, int step, int place, int width, int turns, List<Data<Long>> given) {
    int[] needed = graph.inputs(step, place, width);
    for (int i = 0; i < Math.max(needed.length, given.size()); i++) {
      if (given.get(i).get() != name(step - 1, needed[i], width)) {
        throw new IllegalStateException("Task " + place + " of step " + step + " got " + given);
      }
    }
    return name(Work.cell(step, step, step, turns) - 1, place, width);
  }

  public static void main(String[] args) {
    Graph graph = Graph.valueOf(args[0]);
    int width = Integer.parseInt(args[1]);
    int steps = Integer.parseInt(args[2]);
    int turns = Integer.parseInt(args[3]);
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP.toNanos(); ) {
      run(graph, width, steps, 0);
    }
    Rounds.time(() -> run(graph, width, steps, turns));
  }

  private static long run(Graph graph, int width, int steps, int turns) {
    List<Data<Long>> all = new ArrayList<>();
    List<Data<Long>> before = List.of();
    for (int step = 0; step < steps; step++) {
      List<Data<Long>> now = new ArrayList<>();
      for (int place = 0; place < graph.tasks(step, width); place++) {
        List<Data<Long>> given = new ArrayList<>();
        for (int input : graph.inputs(step, place, width)) {
          given.add(before.get(input));
        }
        now.add(Data.of(task(graph, step, place, width, turns, given)));
      }
      all.addAll(now);
      before = now;
    }
    return all.stream().map(Data::get).distinct().count();
  }

  /** One long task, for plain {@code java} to time. */
  public static final class Alone {
    public static final int TURNS = 10_000_000;

    private Alone() {}

    public static void main(String[] args) {
      Rounds.time(() -> Work.cell(0, 0, 0, TURNS));
    }
  }

  private static long name(int step, int place, int width) {
    return (long) step * width + place;
  }
}
