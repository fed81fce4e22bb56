package dev.behest.admin.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.cluster.Layout;
import dev.behest.admin.cluster.PlainJava;
import dev.behest.admin.cluster.Result;
import dev.behest.admin.cluster.TestCluster;
import dev.behest.admin.program.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Random programs print under Behest what they print under plain Java.
 *
 * <p>{@code -Dprograms=N} says how many, {@code -Dfirst=N} from which seed on, and {@code -Dseed=N}
 * runs one alone, many times over. {@code scripts/differential} passes these on.
 */
class DifferentialTest {
  private static final int BATCH_SIZE = 250;
  private static final int MAX_REPORTED = 5;
  private static final Path SAVED = Path.of("target", "differential").toAbsolutePath();

  /** Two clients take twice as long as these together, so only every fourth batch gets them. */
  private static final List<Layout> IN_PROCESS = List.of(Layout.ONE_SLOT, Layout.FOUR_SLOTS);

  private final Long onlySeed = Long.getLong("seed");

  private final Map<Long, String> differences = new TreeMap<>();

  private boolean eager;
  private long claimedGuesses;

  @Test
  void randomProgramsPrintWhatPlainJavaPrints() throws Exception {
    List<Batch> batches =
        seeds().boxed().gather(Gatherers.windowFixed(BATCH_SIZE)).map(Batch::new).toList();
    CompletableFuture<Program> next = compile(batches.getFirst());
    for (int i = 0; i < batches.size() && differences.isEmpty(); i++) {
      Program program = next.join();
      if (i + 1 < batches.size()) {
        next = compile(batches.get(i + 1));
      }
      // These calls are too small to be worth guessing, so most batches insist on it.
      eager = i % 4 != 1;
      compare(batches.get(i), program, i % 4 == 0 ? List.of(Layout.values()) : IN_PROCESS);
    }
    assertThat(differences.size())
        .withFailMessage(
            "These seeds differ: %s. The shortest:%n%n%s",
            differences.keySet(),
            String.join(
                "\n",
                differences.values().stream()
                    .sorted(Comparator.comparingInt(String::length))
                    .limit(MAX_REPORTED)
                    .toList()))
        .isZero();
    if (onlySeed == null) {
      assertThat(claimedGuesses).as("guesses that were claimed").isGreaterThan(seeds().count());
    }
  }

  private LongStream seeds() {
    long first = Long.getLong("first", 0);
    return onlySeed != null
        ? LongStream.of(onlySeed)
        : LongStream.range(first, first + Long.getLong("programs", BATCH_SIZE));
  }

  private static CompletableFuture<Program> compile(Batch batch) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return Layout.compile(batch.source());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private void compare(Batch batch, Program program, List<Layout> layouts) throws Exception {
    Result plain = PlainJava.run(program);
    assertThat(plain.out()).as("the generator's own mistakes").doesNotContain("\nescaped ");
    Map<Long, Transcript> expected = Transcript.bySeed(plain.out());
    assertThat(expected).containsOnlyKeys(batch.seeds());
    // A difference may need one order of events, so a single program gets many chances.
    for (int round = onlySeed == null ? 1 : 10; round > 0; round--) {
      for (Layout layout : layouts) {
        if (differences.isEmpty()) {
          run(layout, program, batch.seeds(), expected);
        }
      }
    }
  }

  private void run(Layout layout, Program program, List<Long> seeds, Map<Long, Transcript> expected)
      throws IOException {
    Result result = runToEnd(layout, program, seeds);
    boolean clean = result.exitCode() == 0 && result.err().isEmpty();
    if (!clean && seeds.size() > 1) {
      // The job as a whole went wrong, and its output does not say for which program.
      int half = seeds.size() / 2;
      run(layout, program, seeds.subList(0, half), expected);
      if (differences.isEmpty()) {
        run(layout, program, seeds.subList(half, seeds.size()), expected);
      }
      if (differences.isEmpty()) {
        differences.put(
            seeds.getFirst(),
            "Seeds %s on %s, only together: %s".formatted(seeds, layout, result.err()));
      }
      return;
    }
    Map<Long, Transcript> printed = Transcript.bySeed(result.out());
    for (long seed : seeds) {
      Transcript actual = printed.getOrDefault(seed, Transcript.NONE);
      if (!clean || !expected.get(seed).equals(actual)) {
        differences.put(seed, describe(seed, layout, expected.get(seed), actual + result.err()));
      }
    }
  }

  private Result runToEnd(Layout layout, Program program, List<Long> seeds) throws IOException {
    try {
      TestCluster.Run run =
          layout.start(program, eager, seeds.stream().map(String::valueOf).toArray(String[]::new));
      Result result = run.await();
      claimedGuesses += run.claimedGuesses();
      return result;
    } catch (CompletionException e) {
      return new Result("", "The job did not end: " + e.getCause(), 1);
    }
  }

  private static String describe(long seed, Layout layout, Transcript expected, String actual)
      throws IOException {
    Path file = Files.createDirectories(SAVED).resolve(RandomProgram.className(seed) + ".java");
    Files.writeString(file, new Batch(List.of(seed)).source());
    return """
    Seed %d differs on %s. Run it again with: scripts/differential -Dseed=%d
    Its whole source is in %s
    %sPlain Java printed:
    %sBehest printed:
    %s
    """
        .formatted(seed, layout, seed, file, RandomProgram.source(seed), expected, actual);
  }
}
