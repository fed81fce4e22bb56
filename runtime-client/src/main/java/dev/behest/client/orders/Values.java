package dev.behest.client.orders;

import dev.behest.client.spill.LargeValue;
import dev.behest.client.values.Tally;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import org.jspecify.annotations.Nullable;

/** Moves large values between this process and the others. The calls block, and may throw. */
public interface Values {
  /** A smaller value goes through the server, which costs less than a connection would. */
  int LEAST_TO_STAY = 1 << 20;

  Tally tally();

  /** Returns null while the value is lost, and is being made again. */
  byte @Nullable [] fetch(JobId job, Payload.Stored value);

  Payload.Stored store(JobId job, DataId id, byte[] value);

  /** Lets other clients fetch it from here while it is referred to. Null if they cannot. */
  Payload.@Nullable Stored offerArgument(DataId id, LargeValue value);

  /** Keeps it for other clients while there is room. Null if they cannot fetch it from here. */
  Payload.@Nullable Stored offerResult(JobId job, DataId id, LargeValue value, long pinned);
}
