package dev.behest.client.devices;

import static java.util.stream.Collectors.joining;

import dev.behest.client.devices.Device.Program;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import dev.behest.hook.Lambdas.Site;
import dev.behest.protocol.DeviceInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the devices when first asked, and builds kernels for them, off the callers' threads. */
final class Workshop {
  /** A kernel, and its program on each of {@code stations}. */
  record Built(Kernel kernel, Links links, List<Station> stations, List<Program> programs) {
    Program on(Station station) {
      return programs.get(stations.indexOf(station));
    }

    Station leastBusy() {
      return Collections.min(stations, Comparator.comparingInt(Station::users));
    }
  }

  private final Supplier<List<Device>> finder;
  private final Lane builder = new Lane("behest-kernel-builder");
  private volatile @Nullable List<Station> stations;
  private final CompletableFuture<List<DeviceInfo>> found = new CompletableFuture<>();
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile boolean closed;

  Workshop(Supplier<List<Device>> finder) {
    this.finder = finder;
  }

  boolean isClosed() {
    return closed;
  }

  /** Whether an order is waiting for a build or has a bay. */
  boolean isInUse() {
    List<Station> known = stations;
    return waiting.get() > 0
        || (known != null && known.stream().anyMatch(station -> station.users() > 0));
  }

  /** Completes once the devices have been looked for, which this does not start. */
  CompletableFuture<List<DeviceInfo>> found() {
    return found;
  }

  List<DeviceInfo> list() {
    return builder.call(() -> describe(stations()));
  }

  private static List<DeviceInfo> describe(List<Station> stations) {
    return stations.stream()
        .map(Station::device)
        .map(device -> new DeviceInfo(device.name(), device.isCpu()))
        .toList();
  }

  /** Runs a task on the builder's thread, and waits for it. */
  <T> T now(Supplier<T> task) {
    waiting.incrementAndGet();
    try {
      return builder.call(task);
    } finally {
      waiting.decrementAndGet();
    }
  }

  /** Runs a task on the builder's thread, unless the workshop closes first. */
  void later(Runnable task) {
    builder.post(
        () -> {
          if (!closed) {
            task.run();
          }
        });
  }

  /** Whether some device would give Java's answer. Only on the builder's thread. */
  boolean canBuild(Kernel kernel, boolean cpuToo) {
    return !stationsFor(kernel, cpuToo).isEmpty();
  }

  /**
   * Builds for each device that can. Only on the builder's thread.
   *
   * @param onFailure hears of a device that is left out, unless none is left
   */
  Built build(
      Kernel kernel,
      Site site,
      Class<?> lambda,
      boolean cpuToo,
      Consumer<DeviceException> onFailure) {
    Links links = new Links(kernel, site, lambda);
    List<Station> able = new ArrayList<>();
    List<Program> programs = new ArrayList<>();
    List<DeviceException> failures = new ArrayList<>();
    for (Station station : stationsFor(kernel, cpuToo)) {
      try {
        programs.add(warmed(station.device(), kernel, links));
        able.add(station);
      } catch (RuntimeException e) {
        failures.add(failure(kernel.place(), station.device(), e));
      }
    }
    if (able.isEmpty()) {
      throw failures.isEmpty()
          ? new DeviceException(kernel.place() + ": " + whyNoDevice(kernel))
          : failures.getFirst();
    }
    failures.forEach(onFailure);
    return new Built(kernel, links, able, programs);
  }

  /**
   * Some drivers finish compiling in the first launch, which must not be a caller's. It takes no
   * bay of the station's, as those who hold them may be waiting for this build.
   */
  private static Program warmed(Device device, Kernel kernel, Links links) {
    Program program = device.build(kernel);
    Device.Bay bay = device.openBay();
    try {
      bay.launch(program, links.blank());
      bay.await();
      return program;
    } finally {
      bay.close();
    }
  }

  static DeviceException failure(String place, Device device, Throwable cause) {
    return new DeviceException(
        place + ": " + device.name() + " failed: " + cause.getMessage(), cause);
  }

  /** CPUs count only if nothing else can run the kernel. */
  private List<Station> stationsFor(Kernel kernel, boolean cpuToo) {
    Map<Boolean, List<Station>> byCpu =
        stations().stream()
            .filter(station -> station.device().abilities().containsAll(kernel.needs()))
            .collect(Collectors.partitioningBy(station -> station.device().isCpu()));
    List<Station> others = byCpu.getOrDefault(false, List.of());
    return cpuToo && others.isEmpty() ? byCpu.getOrDefault(true, others) : others;
  }

  private String whyNoDevice(Kernel kernel) {
    if (stations().isEmpty()) {
      return "there is no OpenCL device; install a driver, as docs/gpu.md says";
    }
    Device device = stations().getFirst().device();
    return device.name()
        + " lacks "
        + kernel.needs().stream()
            .filter(need -> !device.abilities().contains(need))
            .sorted()
            .map(Need::words)
            .collect(joining(" and "));
  }

  private List<Station> stations() {
    List<Station> known = stations;
    if (known == null) {
      known = finder.get().stream().map(Station::new).toList();
      stations = known;
      found.complete(describe(known));
    }
    return known;
  }

  /** Waits for a build or a run in progress: a process that exits inside a driver may crash. */
  void close() {
    closed = true;
    builder.close();
    Objects.requireNonNullElse(stations, List.<Station>of()).forEach(Station::close);
  }
}
