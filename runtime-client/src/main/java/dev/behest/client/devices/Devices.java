package dev.behest.client.devices;

import dev.behest.client.devices.Portion.Setting;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.DeviceInfo;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The devices of a process, and what is known of each P portion. One serves all its threads. OpenCL
 * is not loaded until it is needed.
 */
public final class Devices implements AutoCloseable {
  private final Setting setting;

  private final Portions exact = new Portions(false);
  private final Portions fast = new Portions(true);

  /**
   * Does no work.
   *
   * @param privateDirectory where JOCL's native library may be unpacked, and built kernels kept;
   *     made owner-only if absent
   * @param notes takes rare one-line messages, on any thread
   */
  public Devices(Path privateDirectory, Consumer<String> notes) {
    this(
        new Setting(
            new Workshop(() -> OpenCl.devices(privateDirectory, notes)),
            notes,
            false,
            System::nanoTime));
  }

  Devices(Setting setting) {
    this.setting = setting;
  }

  /** Returns what runs the P portions of one order. */
  public Dispatcher dispatcher(DeviceChoice choice, boolean fastMath, Caller caller) {
    return new Dispatcher((fastMath ? fast : exact)::of, choice, caller, setting.clock());
  }

  /** The usable OpenCL devices; none, silently, without OpenCL. Loads OpenCL. */
  public List<DeviceInfo> list() {
    return setting.workshop().list();
  }

  /** Whether the system has the library that finds the drivers. */
  public static boolean hasOpenCl() {
    return OpenCl.isInstalled();
  }

  /** Starts to make them {@link #known}, without loading OpenCL into this process. */
  public void survey(Path privateDirectory) {
    setting
        .workshop()
        .later(
            () -> {
              try {
                known().complete(Survey.take(privateDirectory));
              } catch (UncheckedIOException e) {
                setting.notes().accept("Cannot list this client's devices: " + e.getMessage());
              }
            });
  }

  /** Completes with the same, once anything has made them known. */
  public CompletableFuture<List<DeviceInfo>> known() {
    return setting.workshop().found();
  }

  public boolean areInUse() {
    return setting.workshop().isInUse();
  }

  /** Waits for a build or a run in progress, and releases the devices. */
  @Override
  public void close() {
    setting.workshop().close();
  }

  /** Each portion hangs off its lambda's class, and so goes when the job's loader does. */
  private final class Portions extends ClassValue<Map<Reduction, Portion>> {
    private final boolean fastMath;

    Portions(boolean fastMath) {
      this.fastMath = fastMath;
    }

    Portion of(Loop loop) {
      Class<?> type = loop.body().getClass();
      return get(type)
          .computeIfAbsent(
              loop.reduction(), reduction -> new Portion(type, reduction, fastMath, setting));
    }

    @Override
    protected Map<Reduction, Portion> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }
}
