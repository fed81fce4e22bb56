package dev.behest.admin.inspect;

import dev.behest.admin.home.Stores;
import dev.behest.admin.plan.Cluster;
import dev.behest.admin.plan.Curve;
import dev.behest.admin.plan.Forecast;
import dev.behest.admin.report.Analysis;
import dev.behest.admin.view.Figures;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.JobState;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.trace.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code behest plan}. */
@Command(
    name = "plan",
    sortOptions = false,
    description =
        "Predict a finished job's time on another cluster, and plan where its orders run.")
public final class PlanCommand extends Inspection.OfJob {
  private static final int MOST_SLOTS = 4096;
  private static final int MOST_DEVICES = 64;
  private static final double ASSUMED_DEVICE_GAIN = 20;

  /** Gigabit Ethernet. */
  private static final double ASSUMED_BYTES_A_SECOND = 110e6;

  @Option(
      names = "--clients",
      paramLabel = "N",
      description = "How many clients (default: as the job had).")
  private @Nullable Integer clients;

  @Option(
      names = "--slots",
      paramLabel = "N",
      description = "Slots on each (default: as the job had).")
  private @Nullable Integer slots;

  @Option(
      names = "--devices",
      paramLabel = "N",
      description = "Devices on each (default: one if the job used any).")
  private @Nullable Integer devices;

  @Option(
      names = "--device-gain",
      paramLabel = "TIMES",
      description = "A device's speed over one slot's (default: as measured, or else 20).")
  private @Nullable Double deviceGain;

  @Option(
      names = "--bandwidth",
      paramLabel = "MB/S",
      converter = Bandwidth.class,
      description =
          "Of each client's link, or each site's: megabytes a second, or with a unit such as 10Gbit (default: as measured, or else 110).")
  private @Nullable Double bytesASecond;

  @Option(
      names = "--sites",
      paramLabel = "N",
      description = "Put the clients in N sites, each behind one link.")
  private int sites;

  @Option(names = "--save", paramLabel = "FILE", description = "Write the plan, for 'run --plan'.")
  private @Nullable Path save;

  @Option(
      names = "--save-initial",
      paramLabel = "FILE",
      description = "Write it as it was before any move.")
  private @Nullable Path saveInitial;

  PlanCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    check("--clients", clients, 1, Curve.MOST_CLIENTS);
    check("--slots", slots, 1, MOST_SLOTS);
    check("--devices", devices, 0, MOST_DEVICES);
    check("--sites", sites, 0, Curve.MOST_CLIENTS);
    if (deviceGain != null && !(deviceGain >= 0.001 && deviceGain <= 1e6)) {
      throw new RefusedException(
          "--device-gain must be from 0.001 to 1,000,000, not " + deviceGain + ".");
    }
    Analysis analysis = stores.askAbout(job, Analysis::of);
    if (!analysis.job().state().hasEnded()) {
      throw new RefusedException(
          "Job " + analysis.job().id() + " is still running. A plan needs all of it.");
    } else if (analysis.job().state() != JobState.FINISHED) {
      Terminal.note(
          "Job " + analysis.job().id() + " did not finish, so this is only for the part that ran.");
    }
    List<String> basis = new ArrayList<>();
    Forecast forecast = new Forecast(analysis, clusterFor(analysis, basis));
    Export.write(save, out -> forecast.writePlan(true, out));
    Export.write(saveInitial, out -> forecast.writePlan(false, out));
    if (json) {
      Json.print(forecast.json());
    } else {
      Terminal.answer(forecast.text(basis));
    }
    return 0;
  }

  private Cluster clusterFor(Analysis analysis, List<String> basis) {
    List<Integer> had = analysis.timeline().slotsByClient();
    int slotsHad = had.stream().max(Integer::compare).orElse(1);
    int clientCount = clients != null ? clients : Math.clamp(had.size(), 1, Curve.MOST_CLIENTS);
    check("--sites", sites, 0, clientCount);
    OptionalDouble measuredRate = analysis.timeline().bytesASecond();
    double rate = bytesASecond != null ? bytesASecond : measuredRate.orElse(ASSUMED_BYTES_A_SECOND);
    basis.add(
        "%s/s for each %s%s"
            .formatted(
                Figures.bytes(Math.round(rate)),
                sites == 0 ? "client" : "of " + Figures.count(sites, "site"),
                source(bytesASecond, measuredRate)));
    boolean usedDevices = analysis.graph().sum(Work::onDevice) > 0;
    int deviceCount = devices != null ? devices : usedDevices ? 1 : 0;
    OptionalDouble measuredGain = analysis.deviceGain();
    // It was measured against all of a client's slots.
    double gain =
        deviceGain != null
            ? deviceGain
            : measuredGain.isPresent()
                ? measuredGain.getAsDouble() * slotsHad
                : ASSUMED_DEVICE_GAIN;
    if (deviceCount > 0 || usedDevices) {
      basis.add(
          "%s on each, at %s a slot's speed%s"
              .formatted(
                  Figures.count(deviceCount, "device"),
                  Figures.times(gain),
                  source(deviceGain, measuredGain)));
    }
    return new Cluster(
        clientCount, slots != null ? slots : slotsHad, deviceCount, gain, rate, sites);
  }

  private static String source(@Nullable Double given, OptionalDouble measured) {
    return given != null ? "" : measured.isPresent() ? " (measured)" : " (assumed)";
  }

  private static void check(String option, @Nullable Integer count, int least, int most) {
    if (count != null && (count < least || count > most)) {
      throw new RefusedException(
          "%s must be from %d to %d, not %d.".formatted(option, least, most, count));
    }
  }
}
