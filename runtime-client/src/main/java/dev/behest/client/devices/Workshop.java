package dev.behest.client.devices;

import static java.util.stream.Collectors.joining;

import dev.behest.client.devices.Device.Program;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import dev.behest.hook.Lambdas.Site;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the devices when first asked, and builds kernels for them, off the callers' threads. */
final class Workshop {
  /** A program, with the lane that all runs on its device go through. */
  record Ready(String place, Device device, Program program, Links links, Lane lane) {}

  private record Station(Device device, Lane lane) {}

  private final Supplier<List<Device>> finder;
  private final Lane builder = new Lane("behest-kernel-builder");
  private volatile @Nullable List<Station> stations;
  private volatile boolean closed;

  Workshop(Supplier<List<Device>> finder) {
    this.finder = finder;
  }

  boolean isClosed() {
    return closed;
  }

  List<String> names() {
    return builder.call(() -> stations().stream().map(s -> s.device().name()).toList());
  }

  /** Runs a task on the builder's thread, and waits for it. */
  <T> T now(Supplier<T> task) {
    return builder.call(task);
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
    return stationFor(kernel, cpuToo) != null;
  }

  /** Only on the builder's thread. */
  Ready build(Kernel kernel, Site site, boolean cpuToo) {
    Station station = stationFor(kernel, cpuToo);
    if (station == null) {
      throw new DeviceException(kernel.place() + ": " + whyNoDevice(kernel));
    }
    Device device = station.device();
    try {
      Links links = new Links(kernel, site);
      Program program = device.build(kernel);
      // Some drivers finish compiling in the first launch, which must not be a caller's.
      station.lane().call(() -> program.run(links.blank()));
      return new Ready(kernel.place(), device, program, links, station.lane());
    } catch (RuntimeException e) {
      throw failure(kernel.place(), device, e);
    }
  }

  static DeviceException failure(String place, Device device, RuntimeException cause) {
    return new DeviceException(
        place + ": " + device.name() + " failed: " + cause.getMessage(), cause);
  }

  private @Nullable Station stationFor(Kernel kernel, boolean cpuToo) {
    return stations().stream()
        .filter(station -> cpuToo || !station.device().isCpu())
        .filter(station -> station.device().abilities().containsAll(kernel.needs()))
        .findFirst()
        .orElse(null);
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
    List<Station> found = stations;
    if (found == null) {
      found = finder.get().stream().map(d -> new Station(d, new Lane("behest-device"))).toList();
      stations = found;
    }
    return found;
  }

  /** Waits for a build or a run in progress: a process that exits inside a driver may crash. */
  void close() {
    closed = true;
    builder.close();
    List<Station> found = stations;
    for (Station station : found == null ? List.<Station>of() : found) {
      station.lane().post(station.device()::close);
      station.lane().close();
    }
  }
}
