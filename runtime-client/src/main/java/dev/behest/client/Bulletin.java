package dev.behest.client;

import dev.behest.client.orders.Assignments;
import dev.behest.client.values.Tally;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Report;
import dev.behest.protocol.Traffic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client says of its own state, in each batch where that has changed. Not thread safe. */
final class Bulletin {
  private final Assignments assignments;
  private final Tally tally;
  private final boolean servesOneJob;
  private Traffic trafficTold = Traffic.NONE;
  private Report.@Nullable Appetite told;
  private List<DeviceInfo> devicesTold = List.of();

  Bulletin(Assignments assignments, Tally tally, Client.Options options) {
    this.assignments = assignments;
    this.tally = tally;
    this.servesOneJob = options.onlyJob() != null;
  }

  /** Returns what a new session must be told first. */
  List<Report> startOver() {
    told = null;
    trafficTold = Traffic.NONE;
    devicesTold = List.of();
    return assignments.publishAgain();
  }

  /** Thread safe. */
  boolean awaitsCommands() {
    return assignments.awaitsCommands();
  }

  /** Counts go ahead of the reports that they include, and appetite last. */
  List<Report> around(List<Report> posted) {
    List<Report> reports = new ArrayList<>(assignments.counts());
    Traffic traffic = tally.soFar();
    if (!traffic.equals(trafficTold)) {
      trafficTold = traffic;
      reports.add(new Report.Moved(traffic));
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
