package dev.behest.protocol;

import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client tells the server, in order.
 *
 * <p>An epoch names one attempt at one assigned order. All that a client does belongs to some
 * epoch, and the server ignores whatever belongs to one that is over.
 */
public sealed interface Report
    permits Printed,
        Report.Appetite,
        Report.Published,
        Report.Withdrawn,
        Report.Claimed,
        Report.Dropped,
        Report.Said,
        Report.Heard,
        Report.Finished,
        Report.Keep,
        Report.Crashed,
        Report.Holding,
        Report.Returned,
        Report.Ended,
        Report.Noted,
        Report.Spent,
        Report.SuitsDevices,
        Report.Equipped,
        Report.Moved,
        Report.Described,
        Report.Has,
        Report.Evicted,
        Report.Took,
        Report.Accessed,
        Report.Traced,
        Report.Running,
        Report.Counted {
  /**
   * How many orders the client wants. The counts include all that it has been assigned so far, so
   * they stay right when they cross an assignment on the wire.
   *
   * @param need enough to fill its idle slots
   * @param room that, and what it would like to have waiting
   * @param onlyGuessing whether guesses have held all its slots for a while, so that it would find
   *     room for one order that is surely needed
   */
  record Appetite(long need, long room, int busySlots, boolean onlyGuessing) implements Report {}

  /** An order for any client to run. The producers of its unready inputs were published before. */
  record Published(long epoch, OrderSpec order) implements Report {}

  /** A published order that plain {@code java} would not have reached. */
  record Withdrawn(long epoch, OrderId order) implements Report {}

  /** The program has made the call that a published guess stood for. */
  record Claimed(long epoch, OrderId order) implements Report {}

  /** Published guesses at calls that the program did not make. Their owner has forgotten them. */
  record Dropped(long epoch, List<OrderId> orders) implements Report {}

  /** Output of an order that was assigned as a guess. It goes to the order's owner. */
  record Said(long epoch, Printed printed) implements Report {}

  /** The owner has the order's bindings, and will not name its unready ids again. */
  record Heard(long epoch, OrderId order, long guess) implements Report {}

  record Finished(long epoch, Outcome outcome) implements Report {}

  /**
   * Something to store. It holds whatever has become of its attempt, or of the client's session.
   *
   * @param hasKeptBelow whether it is a result that makes what was kept below it needless
   */
  record Keep(JobId job, long epoch, OrderId parent, Kept order, boolean hasKeptBelow)
      implements Report {}

  /** The client is about to go, because of what an assigned order did. */
  record Crashed(long epoch, String how) implements Report {}

  /** The large values on the server that the client may yet fetch or name. */
  record Holding(List<DataId> values) implements Report {}

  /** An assigned order is handed back without having started. */
  record Returned(long epoch) implements Report {}

  /** A job's main order has ended. */
  record Ended(long epoch, Ending ending) implements Report {}

  /**
   * An order that runs where it was made, and is worth a record: it runs long, failed, or is
   * traced.
   *
   * @param millis how long it has been known to run
   */
  record Noted(
      long epoch, OrderHeader order, OrderState state, long millis, @Nullable String failure)
      implements Report {}

  /** Where the time of a recorded order with P portions went. It comes just before its end. */
  record Spent(long epoch, OrderId order, List<PortionTime> portions) implements Report {}

  /** An order of the procedure has spent most of its time in P portions that a device can run. */
  record SuitsDevices(JobId job, String procedure) implements Report {}

  /** The client's devices. It may learn of them at any time, or never look. */
  record Equipped(List<DeviceInfo> devices) implements Report {}

  record Moved(Traffic soFar) implements Report {}

  record Described(Traits traits) implements Report {}

  /**
   * The client has a copy of a value.
   *
   * @param value names the client as its holder, if others can fetch it from there
   * @param from the client that it came from, or null if it came from none
   * @param nanos how long it took to come, or zero if it was made here
   */
  record Has(Payload.Stored value, @Nullable String from, long nanos) implements Report {}

  record Evicted(DataId value) implements Report {}

  /** How long an assigned order ran once it had its inputs. One that is tiny does not say. */
  record Took(long epoch, long nanos) implements Report {}

  record Accessed(JobId job, AccessPattern pattern) implements Report {}

  /** The bytes of a {@link Segment}. They may come after their job has ended. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Traced(JobId job, byte[] segment) implements Report {}

  /** Holds until the next. */
  record Running(List<Activity> activities) implements Report {}

  /** Orders of one procedure since the last count, recorded or not. */
  record Counted(JobId job, String procedure, long made, long ran) implements Report {}
}
