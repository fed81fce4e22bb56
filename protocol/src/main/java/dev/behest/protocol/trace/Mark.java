package dev.behest.protocol.trace;

import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a trace. Times are nanoseconds since 1970 on the client's clock. A {@code run} is
 * the client's number for one running of one order, and stands first in a {@link Begun}.
 */
public sealed interface Mark {
  record Begun(int run, OrderHeader order, long time) implements Mark {}

  /**
   * The run has made a recorded order, which has since ended.
   *
   * @param ordinal its number among the run's calls, or negative if it was made further down
   * @param stretch with {@code offset} into its span, the earliest that the call could be made
   * @param time when it was made
   * @param lead the short calls that its inputs came through, which count as its own start
   * @param outputsStay whether large ones stay on the client that runs it, or go to the store
   */
  record Called(
      int run,
      OrderId order,
      long ordinal,
      int stretch,
      long offset,
      long time,
      Work.Folded lead,
      List<Edge> inputs,
      List<Edge> outputs,
      boolean outputsStay)
      implements Mark {}

  /**
   * The run has done some work, and then needed something, whether or not that had come yet.
   *
   * @param place the file and line where it did, or empty if the stretch was short
   */
  record Stretch(int run, Work work, List<Edge> awaited, String place) implements Mark {}

  /**
   * The run is over.
   *
   * @param copying how much of its own time went to encoding and decoding values
   * @param folded how many orders below it were only counted
   */
  record Ended(
      int run,
      long time,
      OrderState state,
      long copying,
      long fetching,
      long folded,
      List<PortionTime> portions)
      implements Mark {}

  /**
   * A slot or a device was in use.
   *
   * @param run zero for many short uses, between which it may have been idle
   * @param busy how much of the time it was in use
   */
  record Stint(String lane, Use use, int run, long start, long end, long busy) implements Mark {
    /** The lane of a main order in a process with no slots. */
    public static final String CALLER = "main";

    private static final String SLOT = "slot ";

    public static String slot(int number) {
      return SLOT + number;
    }

    public static boolean isSlot(String lane) {
      return lane.startsWith(SLOT);
    }
  }

  /** Stored by name. */
  enum Use {
    COMPUTE,
    FETCH,
    HELP,
    DEVICE
  }

  /** A large value has arrived, from a client or (null) from a store. */
  record Moved(long value, @Nullable String from, long bytes, long start, long end)
      implements Mark {}

  /**
   * Since the last of these.
   *
   * @param cached results that {@code cache = true} had
   * @param reused results that an earlier attempt had kept
   * @param found large values that were here when an order needed them
   * @param missed those that it had to wait for
   */
  record Hits(long cached, long reused, long found, long missed) implements Mark {
    public static final Hits NONE = new Hits(0, 0, 0, 0);

    public Hits plus(Hits more) {
      return new Hits(
          cached + more.cached, reused + more.reused, found + more.found, missed + more.missed);
    }
  }

  /** The start of what the run has printed. */
  record Output(int run, String text) implements Mark {}

  /** The server says that the client could serve the job from now on, or with no slots no more. */
  record Member(int slots, String site) implements Mark {}
}
