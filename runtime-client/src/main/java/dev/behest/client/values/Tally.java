package dev.behest.client.values;

import dev.behest.protocol.Payload;
import dev.behest.protocol.Traffic;
import java.util.concurrent.atomic.AtomicLong;

/** Counts a client's work on large values. Thread safe. */
public final class Tally {
  public final Counter encoded = new Counter();
  public final Counter hashed = new Counter();
  public final Counter decoded = new Counter();
  public final Counter fromClients = new Counter();
  public final Counter fromServer = new Counter();

  /** The bytes of one kind of work. */
  public static final class Counter {
    private final AtomicLong bytes = new AtomicLong();

    public void add(byte[] value) {
      if (value.length > Payload.INLINE_LIMIT) {
        add(value.length);
      }
    }

    public void add(long count) {
      bytes.addAndGet(count);
    }
  }

  public Traffic soFar() {
    return new Traffic(
        encoded.bytes.get(),
        hashed.bytes.get(),
        decoded.bytes.get(),
        fromClients.bytes.get(),
        fromServer.bytes.get());
  }
}
