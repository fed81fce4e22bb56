package dev.behest.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server tells a client, in order. */
public sealed interface Command
    permits Printed,
        Command.Open,
        Command.Assign,
        Command.Bound,
        Command.Said,
        Command.Confirm,
        Command.Abandon,
        Command.Capacity,
        Command.AskHolding,
        Command.Upload,
        Command.Remake,
        Command.Ahead,
        Command.Recall,
        Command.Replicate,
        Command.Evict,
        Command.Expect,
        Command.PlannedAway,
        Command.Share,
        Command.Close {
  /** Comes before the first order of a job. */
  record Open(JobSpec job) implements Command {}

  /**
   * An order to run.
   *
   * @param leader zero if all its inputs are values. Otherwise the epoch of an order that this
   *     client was given before, whose outputs are the rest.
   */
  record Assign(JobId job, long epoch, OrderSpec order, long leader) implements Command {}

  /** The outcome of an order that the client published under {@code epoch}. */
  record Bound(long epoch, OrderId order, long guess, Outcome outcome) implements Command {}

  /** Output of a guess that the client published under {@code epoch}. */
  record Said(long epoch, OrderId order, long guess, Printed printed) implements Command {}

  /** An order that was assigned as a guess has been claimed. */
  record Confirm(long epoch) implements Command {}

  /** Nobody needs this attempt any more. */
  record Abandon(long epoch) implements Command {}

  /** About how many slots can serve the job, on all clients together. */
  record Capacity(JobId job, int slots) implements Command {}

  record AskHolding() implements Command {}

  /** Another client could not get the value from this one, its holder. */
  record Upload(JobId job, Payload.Stored value, Want why) implements Command {}

  /** The value's holder has lost it. Whoever has a copy, or can have it made again, uploads it. */
  record Remake(JobId job, Payload.Stored value) implements Command {}

  /** The order has been assigned so that its inputs arrive early. It is kept until recalled. */
  record Ahead(long epoch) implements Command {}

  /** Another client would end the order sooner. It is to be handed back, unless it has started. */
  record Recall(long epoch) implements Command {}

  /** The client is to get a copy of a value. {@code job} is one that refers to it, if any does. */
  record Replicate(@Nullable JobId job, Payload.Stored value) implements Command {}

  /** The client is to drop the copy that it has cached. */
  record Evict(DataId value) implements Command {}

  /** How an earlier order of the job has read a file. */
  record Expect(JobId job, AccessPattern pattern) implements Command {}

  /** These orders are to be published if they are made here, since a plan has them elsewhere. */
  record PlannedAway(JobId job, List<OrderId> orders) implements Command {}

  /** Other clients have idle slots for these jobs. Holds until met, or replaced by the next. */
  record Share(List<JobId> jobs, int count) implements Command {}

  record Close(JobId job, Ending ending) implements Command {}
}
