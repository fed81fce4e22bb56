package dev.behest.admin.launch;

import dev.behest.protocol.RefusedException;
import dev.behest.server.store.StoreKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code run}, {@code sample} and {@code sweep}. */
final class RunOptions {
  @Option(
      names = "--slots",
      paramLabel = "N",
      description =
          "Orders to run at once in this process (default: one for each core, or none with --server), or in each of --clients.")
  private @Nullable Integer slots;

  @Option(
      names = "--clients",
      paramLabel = "N",
      description = "Start N local client processes, which share the cores.")
  private @Nullable Integer clients;

  @Option(
      names = "--allocation",
      description = "Inside a Slurm job, start a client on each of its nodes.")
  boolean allocation;

  @Option(
      names = "--store",
      paramLabel = "h2|memory",
      description = "Where an embedded run keeps its records (default: h2).")
  StoreKind store = StoreKind.H2;

  @Option(
      names = "--resume",
      paramLabel = "JOB",
      description =
          "Take up a run that was stopped, reusing the orders that had finished. Its program and arguments are the default.")
  @Nullable String resume;

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "Place orders by a plan from 'behest plan --save'.")
  @Nullable Path plan;

  @Option(
      names = "--dashboard",
      description = "Serve the dashboard while the job runs, and print its link.")
  boolean dashboard;

  @Mixin JobOptions job;
  @Mixin MachineOptions machine;
  @Mixin private ProcessOptions process;

  int clients() {
    if (allocation && clients != null) {
      throw new RefusedException(
          "--allocation starts one client on each node. Leave --clients out.");
    }
    return allocation
        ? Allocation.CURRENT.nodes()
        : clients == null ? 0 : ProcessOptions.checkCount("--clients", clients, 0);
  }

  int ownSlots() {
    if (clients() > 0) {
      return 0;
    }
    boolean embedded = job.server.address() == null;
    if (embedded && slots != null && slots == 0) {
      throw new RefusedException(
          "With --slots 0 nothing would run the orders. Add --clients or --server.");
    }
    return slots != null
        ? ProcessOptions.checkCount("--slots", slots, 0)
        : embedded ? ProcessOptions.CORES : 0;
  }

  /** Local clients share the cores as evenly as they can. */
  int slotsOfClient(int index) {
    return slots != null
        ? ProcessOptions.checkCount("--slots", slots, 1)
        : Math.max(1, (ProcessOptions.CORES + index) / clients());
  }

  List<String> workerJvmOptions() {
    return withProperties(process.forWorkers());
  }

  /** What to tell a {@code client} command that is to serve this run. */
  List<String> clientArguments() {
    List<String> arguments = machine.arguments();
    if (slots != null) {
      arguments.add("--slots=" + slotsOfClient(0));
    }
    withProperties(new ArrayList<>(process.given()))
        .forEach(option -> arguments.add("-J" + option));
    return arguments;
  }

  /** Some properties count only if a JVM has them from its start. */
  private List<String> withProperties(List<String> options) {
    job.properties.forEach((name, value) -> options.add("-D" + name + "=" + value));
    return options;
  }
}
