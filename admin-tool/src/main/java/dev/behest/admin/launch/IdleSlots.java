package dev.behest.admin.launch;

import dev.behest.client.Client;
import dev.behest.client.devices.Devices;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Samples a run, to name the wait that cost most if it leaves most slots idle. */
final class IdleSlots {
  private static final Duration PERIOD = Duration.ofMillis(250);
  private static final Duration SHORTEST_RUN = Duration.ofSeconds(3);

  private final Map<String, Integer> idleSamplesByWait = new HashMap<>();
  private int samples;
  private int idleSamples;

  void watch(Server server, Client client, Devices devices, JobId job, Future<?> ended) {
    try {
      for (; !ended.isDone(); LockSupport.parkNanos(PERIOD.toNanos())) {
        List<Server.Client> serving =
            server.clients().stream().filter(other -> other.serves(job)).toList();
        int slots = serving.stream().mapToInt(Server.Client::slots).sum();
        int busy = serving.stream().mapToInt(Server.Client::busySlots).sum();
        boolean idle = slots > 1 && 2 * busy <= slots && !devices.areInUse();
        add(idle, idle ? client.waitingAt(job) : null);
      }
    } catch (RemoteException | RefusedException e) {
      // The run itself reports a lost server.
    }
  }

  synchronized void add(boolean idle, @Nullable StackTraceElement wait) {
    samples++;
    idleSamples += idle ? 1 : 0;
    if (wait != null) {
      String method =
          wait.getClassName().substring(wait.getClassName().lastIndexOf('.') + 1)
              + "."
              + wait.getMethodName();
      idleSamplesByWait.merge(
          "%s:%d in %s".formatted(wait.getFileName(), wait.getLineNumber(), method),
          1,
          Integer::sum);
    }
  }

  synchronized Optional<String> verdict() {
    if (PERIOD.multipliedBy(samples).compareTo(SHORTEST_RUN) < 0 || 3 * idleSamples < 2 * samples) {
      return Optional.empty();
    }
    return idleSamplesByWait.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(
            wait ->
                "Slots stood idle for most of this job. The costliest wait, about %d%% of the time, was at %s. 'behest explain' says why it waits."
                    .formatted(100 * wait.getValue() / samples, wait.getKey()));
  }
}
