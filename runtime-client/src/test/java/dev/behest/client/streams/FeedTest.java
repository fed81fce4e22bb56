package dev.behest.client.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.data.Blob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedTest {
  private final byte[] file = new byte[6_000_000];
  private final AtomicInteger calls = new AtomicInteger();

  FeedTest() {
    new Random(1).nextBytes(file);
  }

  @Test
  void anyReadsGiveTheFilesBytes() {
    List<AccessPattern.Area> earlier = List.of();
    for (int seed = 0; seed < 60; seed++) {
      // Every other one repeats the last, and so follows its pattern.
      Random random = new Random(seed / 2);
      Feed feed = feed(earlier);
      for (int run = 0; run < 12; run++) {
        int size = 1 + random.nextInt(random.nextInt(8) == 0 ? 2_500_000 : 5000);
        int step =
            List.of(size, -size, 3 * size, -7 * size, size / 2, size + 5, 0).get(random.nextInt(7));
        long at = random.nextInt(file.length);
        for (int i = random.nextInt(size > 5000 ? 4 : 300); i > 0 && at >= 0; i--, at += step) {
          read(feed, at, size);
        }
      }
      earlier = feed.finish("", "").areas();
    }
  }

  @ParameterizedTest
  @CsvSource({"100, 1000", "4096, 40960", "100000, 1000000", "500, -5000"})
  void stridesFetchWhatIsReadInFewCalls(int size, int step) {
    Feed feed = feed(List.of());
    int reads = strides(feed, size, step);

    assertThat(feed.finish("", "").fetched()).isEqualTo((long) reads * size);
    assertThat(calls.get()).isLessThan(5 + reads / 6);
  }

  @Test
  void anEarlierOrdersPatternIsFetchedFromTheFirstRead() {
    Feed first = feed(List.of());
    strides(first, 1000, 10_000);
    Feed second = feed(first.finish("", "").areas());
    calls.set(0);
    int reads = strides(second, 1000, 10_000);

    assertThat(second.finish("", "").fetched()).isEqualTo(1000L * reads);
    assertThat(calls.get()).isEqualTo(2);
  }

  @Test
  void readingByteByByteDoesNotCallForEach() {
    Feed feed = feed(List.of());
    IntStream.range(0, 200_000).forEach(at -> read(feed, at, 1));

    assertThat(calls.get()).isLessThan(50);
    assertThat(feed.finish("", "").fetched()).isLessThan(500_000);
  }

  private int strides(Feed feed, int size, int step) {
    int reads = file.length / Math.abs(step) + (file.length % step == 0 ? 0 : 1);
    IntStream.range(0, reads)
        .forEach(i -> read(feed, step > 0 ? (long) i * step : (i + 1L - reads) * step, size));
    return reads;
  }

  private void read(Feed feed, long at, int size) {
    ByteBuffer into = ByteBuffer.allocate(size);
    int count = feed.read(into, at);
    assertThat(count).isEqualTo(at >= file.length ? -1 : (int) Math.min(size, file.length - at));
    assertThat(count < 0 || into.flip().equals(ByteBuffer.wrap(file, (int) at, count)))
        .as("%d at %d", size, at)
        .isTrue();
  }

  private Feed feed(List<AccessPattern.Area> expected) {
    return new Feed(
        file.length,
        ranges -> {
          calls.incrementAndGet();
          try {
            return Blob.of(file).read(ranges);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        true,
        expected);
  }
}
