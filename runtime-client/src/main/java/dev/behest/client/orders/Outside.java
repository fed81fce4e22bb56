package dev.behest.client.orders;

import dev.behest.client.files.Shelving;
import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What orders need from beyond this process. The calls that move data block, and may throw. */
public interface Outside {
  /** A report that is put together when its turn comes, on the sending thread. */
  interface Outgoing {
    /** Returns null if there is nothing to report after all. */
    @Nullable Report build();

    /** Whether it is quick to build, and of no use once the session has ended. */
    default boolean isBrief() {
      return false;
    }
  }

  /** Never blocks. Reports and console output leave in the order that they were posted. */
  void post(Outgoing report);

  /** For a report that nobody is waiting for. It may be held for a millisecond, to join others. */
  void postSoon(Outgoing report);

  void print(Printed printed);

  /** Blocks as {@link #print} does, if there is too much output on its way. */
  void relay(Report.Said said);

  /** The client's appetite may have changed. */
  void nudge();

  Path fetchCode(DataId id);

  Carrier values();

  /** What to run in place of the main order, if anything. */
  @Nullable Script script();

  Shelving shelving();

  /** The directories that this client may see as callers do. */
  List<Path> mountedPaths();

  /** For work that ends in a report. Leaving waits a moment for it. */
  void inBackground(Runnable work);

  Kept.Page kept(JobId job, OrderId parent, long after);

  @Nullable List<Payload> readCache(JobId job, DataId key);

  void writeCache(JobId job, DataId key, List<Payload> outputs);

  /** Sends what has been posted and leaves, as this JVM is about to end. */
  void depart();

  /** Ends this process, if it is one that can be replaced. */
  void outOfMemory();

  /** The client has had nothing to do for a while. */
  void rest();

  /** Tells the user something about the runtime, in one line. */
  void note(String message);
}
