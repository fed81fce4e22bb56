package dev.behest.client.transfer;

import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import org.jspecify.annotations.Nullable;

/** Is told of the values that a {@link Carrier} gets, on the threads that ask for them. */
public interface FetchListener {
  FetchListener NONE = new FetchListener() {};

  /** The thread needs a value, which may be here already. */
  default void beginWait() {}

  default void endWait() {}

  /** {@code from} is null for a store. */
  default void arrived(JobId job, Payload.Stored value, @Nullable String from, long nanos) {}
}
