package dev.behest.client.recording;

import dev.behest.protocol.OrderId;
import org.jspecify.annotations.Nullable;

/** What a value had to wait for, among the orders that one order has made. */
public final class Lineage {
  private final Stopwatch maker;

  /** When it would be there on the maker's {@link Moment#clock}, for all that short calls take. */
  final long ready;

  final @Nullable Sources sources;

  /** Whether the short calls that it waits for longest have themselves waited for sources. */
  final boolean followsSources;

  /** Set if it comes straight from a recorded order. */
  private final @Nullable OrderId producer;

  Lineage(
      Stopwatch maker,
      long ready,
      @Nullable Sources sources,
      boolean followsSources,
      @Nullable OrderId producer) {
    this.followsSources = followsSources;
    this.maker = maker;
    this.ready = ready;
    this.sources = sources;
    this.producer = producer;
  }

  /** Of something that is worked out from both. */
  public static @Nullable Lineage join(@Nullable Lineage one, @Nullable Lineage other) {
    if (one == null || other == null || one.maker != other.maker) {
      return one == null ? other : one;
    }
    Lineage later = one.ready > other.ready ? one : other;
    return new Lineage(
        one.maker,
        later.ready,
        Sources.join(one.sources, other.sources),
        later.followsSources,
        null);
  }

  Stopwatch maker() {
    return maker;
  }

  public @Nullable OrderId producer() {
    return producer;
  }
}
