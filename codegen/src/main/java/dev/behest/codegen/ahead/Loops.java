package dev.behest.codegen.ahead;

import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.behest.codegen.ahead.Pipelines.Pipeline;
import dev.behest.codegen.effects.ControlFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * The loops and pipelines of one method that make orders. Compilers keep a loop's code together, so
 * a loop is the span from the target of a jump back to the last such jump.
 */
public final class Loops {
  private static final int NEVER = Integer.MAX_VALUE / 2;

  private final AbstractInsnNode[] code;
  private final ControlFlow flow;

  /** Inner ones first. */
  private final List<Span> loops;

  private final List<Pipeline> pipelines;
  private final List<Span> regions = new ArrayList<>();
  private final Map<Span, int[]> distances = new HashMap<>();

  public Loops(JobCode job, String owner, MethodNode method, ControlFlow flow)
      throws AnalyzerException {
    this.code = method.instructions.toArray();
    this.flow = flow;
    Map<Integer, Span> byHead = new HashMap<>();
    for (int from = 0; from < code.length; from++) {
      for (int to : flow.successors(from)) {
        if (to <= from) {
          byHead.put(to, new Span(to, from));
        }
      }
    }
    loops =
        byHead.values().stream()
            .filter(
                loop ->
                    IntStream.range(loop.first(), loop.last())
                        .anyMatch(i -> job.leadsToOrder(code[i])))
            .sorted(Comparator.comparingInt(Span::size).thenComparingInt(Span::first))
            .toList();
    pipelines = Pipelines.of(job, owner, method);
    findRegions();
  }

  private void findRegions() {
    List<Span> spans = new ArrayList<>(loops);
    for (Pipeline pipeline : pipelines) {
      for (int start : pipeline.starts()) {
        spans.add(new Span(Math.min(start, pipeline.end()), Math.max(start, pipeline.end())));
      }
    }
    spans.sort(Comparator.comparingInt(Span::first));
    for (Span span : spans) {
      Span joined =
          !regions.isEmpty() && regions.getLast().contains(span.first())
              ? regions.removeLast()
              : span;
      regions.add(new Span(joined.first(), Math.max(joined.last(), span.last())));
    }
  }

  public List<Pipeline> pipelines() {
    return pipelines;
  }

  /** The outermost loops and pipelines, in order. No guess outlives its region. */
  public List<Span> regions() {
    return regions;
  }

  public @Nullable Span regionOf(int index) {
    return regions.stream().filter(region -> region.contains(index)).findFirst().orElse(null);
  }

  /** The innermost loop around the instruction. */
  public @Nullable Span loopOf(int index) {
    return loops.stream().filter(loop -> loop.contains(index)).findFirst().orElse(null);
  }

  /**
   * Where a branch is taken to go when its condition is unknown: by the shortest way to the next
   * turn of its loop, or else to a return. So a loop is guessed to go on, and to skip what is
   * conditional.
   */
  public synchronized int likelySuccessor(int branch) {
    for (Span loop : loops) {
      if (loop.contains(branch)) {
        int[] toHead =
            distances.computeIfAbsent(loop, _ -> distances(loop, i -> i == loop.first()));
        if (toHead[nearest(branch, toHead)] < NEVER) {
          return nearest(branch, toHead);
        }
      }
    }
    IntPredicate returns = i -> code[i].getOpcode() >= IRETURN && code[i].getOpcode() <= RETURN;
    return nearest(
        branch,
        distances.computeIfAbsent(new Span(0, code.length), all -> distances(all, returns)));
  }

  private int nearest(int branch, int[] distance) {
    return flow.successors(branch).stream()
        .min(Comparator.comparingInt(to -> distance[to]))
        .orElseThrow();
  }

  private int[] distances(Span within, IntPredicate isGoal) {
    int[] distance = new int[code.length];
    Arrays.fill(distance, NEVER);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = Math.min(within.last(), code.length - 1); i >= within.first(); i--) {
        int best = isGoal.test(i) ? 0 : NEVER;
        for (int next : flow.successors(i)) {
          best = Math.min(best, distance[next] + 1);
        }
        changed |= best < distance[i];
        distance[i] = best;
      }
    }
    return distance;
  }
}
