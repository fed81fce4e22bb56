package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Content;
import dev.behest.client.streams.Feed;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.transfer.Download;
import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.data.Blob;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Connects a {@code @Streamed} file to wherever its content is. */
final class Feeding {
  private static final Duration PAUSE = Duration.ofMillis(250);

  private Feeding() {}

  static Feed of(Content content, LocalOrder order, List<AccessPattern.Area> expected) {
    Job job = order.job();
    Carrier carrier = job.outside.values();
    Blob here = content.isHere() ? content : carrier.findFile(content.id(carrier));
    Supplier<Download.Reader> route =
        () -> carrier.reader(job.spec.id(), requireNonNull(content.stored()));
    AtomicReference<Download.Reader> reader =
        new AtomicReference<>(here != null ? Carrier.readerOf(here) : route.get());
    return new Feed(
        content.size(),
        ranges -> {
          byte[] bytes = new byte[ranges.bytes()];
          while (!reader.get().read(ranges, bytes, 0)) {
            content.throwIfChanged();
            order.throwIfAbandoned();
            // The order that makes it again may need the reader's slot.
            job.slots.withExtraSlot(() -> LockSupport.parkNanos(PAUSE.toNanos()));
            reader.set(route.get());
          }
          return bytes;
        },
        here == null,
        expected);
  }
}
