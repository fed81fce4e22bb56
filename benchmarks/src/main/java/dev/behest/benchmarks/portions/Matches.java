package dev.behest.benchmarks.portions;

import dev.behest.samples.letters.Letters;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jocl.cl_mem;

/** The sample {@code letters}, without the making of its text, which would hide all else. */
final class Matches implements Workload {
  private static final int ITEMS = 1 << 18;

  private final List<byte[]> packages;

  Matches(int count, int megabytes) {
    packages =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(seed -> Letters.text(seed, megabytes * 1_000_000))
            .toList();
  }

  @Override
  public Object asWritten() {
    return packages.stream().mapToLong(Letters::count).sum();
  }

  @Override
  public Object asStream() {
    return packages.stream()
        .mapToLong(
            text ->
                IntStream.range(0, text.length)
                    .parallel()
                    .filter(at -> Letters.matchesAt(text, at))
                    .count())
        .sum();
  }

  @Override
  public Supplier<Object> byHand() {
    Handwork work = new Handwork("letters");
    cl_mem buffer = Handwork.bufferFor(packages.getFirst());
    cl_mem counter = Handwork.bufferFor(new int[1]);
    return () -> {
      long matches = 0;
      for (byte[] text : packages) {
        int[] count = {0};
        work.write(counter, count);
        work.write(buffer, text);
        work.launch(new long[] {ITEMS}, buffer, text.length, counter);
        work.read(counter, count);
        matches += count[0];
      }
      return matches;
    };
  }

  @Override
  public Supplier<Object> withAparapi() {
    Counts counts = new Counts();
    return () -> {
      long matches = 0;
      for (byte[] text : packages) {
        counts.text = text;
        counts.size = text.length;
        counts.put(text);
        counts.runLine(ITEMS);
        counts.get(counts.found);
        matches += IntStream.of(counts.found).sum();
      }
      return matches;
    };
  }

  private static final class Counts extends AparapiKernel {
    final int[] found = new int[ITEMS];
    byte[] text = {};
    int size;

    @Override
    public void run() {
      int count = 0;
      for (int start = getGlobalId(); start < size; start += ITEMS) {
        int at = start;
        for (int letter = 'a'; letter <= 'c'; letter++) {
          while (at < size && text[at] == letter) {
            at++;
          }
        }
        if (at < size && text[at] == 'd') {
          count++;
        }
      }
      found[getGlobalId()] = count;
    }
  }
}
