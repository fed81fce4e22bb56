package dev.behest.protocol;

import java.io.Serial;
import java.io.Serializable;
import java.util.List;

/** Reports or commands that travel together. The number lets a receiver drop a repeat. */
public record Batch<T>(long number, List<T> messages) implements Serializable {
  private static final int MAX_MESSAGES = 4096;
  private static final int MAX_BYTES = 4 << 20;
  private static final long ADDRESS_BYTES = 128;

  /** Whether a sender should end a batch of that many messages and {@link #inlineBytes}. */
  public static boolean isFull(int messages, long bytes) {
    return messages >= MAX_MESSAGES || bytes >= MAX_BYTES;
  }

  /** The size of the values and console text inside a message. */
  public static long inlineBytes(Object message) {
    return switch (message) {
      case Printed printed -> printed.bytes().length;
      case Report.Traced traced -> traced.segment().length;
      case Report.Said said -> inlineBytes(said.printed());
      case Command.Said said -> inlineBytes(said.printed());
      case Report.Keep keep ->
          keep.order() instanceof Kept.Result result ? sum(result.outputs()) : 0;
      case Payload.Inline inline -> inline.bytes().length;
      case Payload.Filed filed ->
          inlineBytes(filed.value())
              + inlineBytes(filed.listing())
              + ADDRESS_BYTES * filed.contents().size();
      case Report.Published published -> sum(published.order().inputs());
      case Command.Assign assign -> sum(assign.order().inputs());
      case Report.Finished finished -> inlineBytes(finished.outcome());
      case Command.Bound bound -> inlineBytes(bound.outcome());
      case Outcome.Succeeded succeeded -> sum(succeeded.outputs());
      case Outcome.Failed failed -> failed.text().length() + Payload.INLINE_LIMIT;
      default -> 0;
    };
  }

  private static long sum(List<? extends Input> inputs) {
    long bytes = 0;
    for (Input input : inputs) {
      bytes += inlineBytes(input);
    }
    return bytes;
  }

  /** Java serialization of many small records would cost more than running their orders. */
  @Serial
  private Object writeReplace() {
    return new Encoded(number, MessageCodec.encode(messages));
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Encoded(long number, byte[] messages) implements Serializable {
    @Serial
    private Object readResolve() {
      return new Batch<>(number, MessageCodec.decode(messages));
    }
  }
}
