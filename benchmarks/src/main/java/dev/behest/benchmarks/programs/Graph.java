package dev.behest.benchmarks.programs;

import java.util.stream.IntStream;

/** The graphs of Task Bench (Slaughter and others, SC 2020): which tasks of a step a task needs. */
public enum Graph {
  INDEPENDENT,
  CHAINS,
  STENCIL,
  SWEEP,
  /** Fans out from one task until it has the full width, and starts again. */
  TREE,
  FFT,
  ALL_TO_ALL;

  /** The places of the step before whose results the task at {@code place} takes. */
  int[] inputs(int step, int place, int width) {
    IntStream places =
        switch (this) {
          case INDEPENDENT -> IntStream.empty();
          case CHAINS -> IntStream.of(place);
          case STENCIL -> IntStream.of(place - 1, place, place + 1);
          case SWEEP -> IntStream.of(place - 1, place);
          case TREE -> IntStream.of(place / 2);
          case FFT -> {
            int stride = 1 << (step % Math.max(1, levels(width)));
            yield IntStream.of(place - stride, place, place + stride);
          }
          case ALL_TO_ALL -> IntStream.range(0, width);
        };
    return places.filter(it -> step > 0 && it >= 0 && it < tasks(step - 1, width)).toArray();
  }

  public int tasks(int step, int width) {
    return this == TREE ? Math.min(width, 1 << (step % (levels(width) + 1))) : width;
  }

  private static int levels(int width) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(width - 1);
  }
}
