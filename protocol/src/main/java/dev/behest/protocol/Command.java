package dev.behest.protocol;

import java.util.List;

/** What the server tells a client, in order. */
public sealed interface Command
    permits Printed,
        Command.Open,
        Command.Assign,
        Command.Bound,
        Command.Abandon,
        Command.Share,
        Command.Close {
  /** Comes before the first order of a job. */
  record Open(JobSpec job) implements Command {}

  /** An order to run, all of whose inputs are values. */
  record Assign(JobId job, long epoch, OrderSpec order) implements Command {}

  /** The outcome of an order that the client published under {@code epoch}. */
  record Bound(long epoch, OrderId order, Outcome outcome) implements Command {}

  /** Nobody needs this attempt any more. */
  record Abandon(long epoch) implements Command {}

  /** Other clients have idle slots for these jobs. Holds until met, or replaced by the next. */
  record Share(List<JobId> jobs, int count) implements Command {}

  record Close(JobId job, Ending ending) implements Command {}
}
