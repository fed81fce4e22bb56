package dev.behest.client;

import dev.behest.client.orders.Assignments;
import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Report;
import dev.behest.protocol.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a client says of its own state, in each batch where that has changed. Not thread safe. */
final class Bulletin {
  private static final long DISK_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Assignments assignments;
  private final Carrier carrier;
  private final Machine machine;
  private final boolean servesOneJob;
  private Traffic trafficTold = Traffic.NONE;
  private Report.@Nullable Appetite told;
  private long diskTold = -1;
  private long diskSeen;
  private List<DeviceInfo> devicesTold = List.of();

  Bulletin(Assignments assignments, Carrier carrier, Client.Options options) {
    this.assignments = assignments;
    this.carrier = carrier;
    this.machine = options.machine();
    this.servesOneJob = options.onlyJob() != null;
  }

  /** Returns what a new session must be told first. */
  List<Report> startOver() {
    told = null;
    trafficTold = Traffic.NONE;
    devicesTold = List.of();
    diskTold = -1;
    return Stream.concat(carrier.startOver().stream(), assignments.publishAgain().stream())
        .toList();
  }

  /** Thread safe. */
  boolean awaitsCommands() {
    return assignments.awaitsCommands();
  }

  /** Counts go ahead of the reports that they include, and appetite last. */
  List<Report> around(List<Report> posted) {
    List<Report> reports = new ArrayList<>(assignments.counts());
    Traffic traffic = carrier.tally().soFar();
    if (!traffic.equals(trafficTold)) {
      trafficTold = traffic;
      reports.add(new Report.Moved(traffic));
    }
    if (diskTold < 0 || System.nanoTime() - diskSeen > DISK_NANOS) {
      diskSeen = System.nanoTime();
      long disk = Math.max(0, carrier.diskRoom());
      if (diskTold < 0 || Math.abs(disk - diskTold) > diskTold / 16) {
        diskTold = disk;
        reports.add(new Report.Described(machine.traits(disk)));
      }
    }
    reports.addAll(posted);
    List<DeviceInfo> devices = assignments.devices();
    if (!devices.equals(devicesTold)) {
      devicesTold = devices;
      reports.add(new Report.Equipped(devices));
    }
    // A client that serves one job asks for nothing until it is ready to run it.
    Report.Appetite now =
        !servesOneJob || assignments.hasLoadedJob() ? assignments.appetite() : null;
    if (now != null && !now.equals(told)) {
      told = now;
      reports.add(now);
    }
    return reports;
  }
}
