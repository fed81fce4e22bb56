package dev.behest.client.devices;

import dev.behest.client.devices.Portion.Setting;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import dev.behest.protocol.DeviceChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Runs P portions where a job's {@link DeviceChoice} says, always with Java's answer. One serves a
 * whole process, from any thread. OpenCL is not loaded until it is needed.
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

  /**
   * Runs the loop on a device, or by calling {@code inJava}.
   *
   * @throws RuntimeException if the choice is {@code OPENCL} and no device can run the portion
   */
  public long run(Loop loop, DeviceChoice choice, boolean fastMath, LongSupplier inJava) {
    Portions portions = fastMath ? fast : exact;
    return switch (choice) {
      case JAVA -> inJava.getAsLong();
      case AUTO -> portions.of(loop).runWhereFaster(loop, inJava);
      case OPENCL -> portions.of(loop).runOnDevice(loop, inJava);
    };
  }

  /** Names of the usable OpenCL devices; empty, silently, without OpenCL. Loads OpenCL. */
  public List<String> names() {
    return setting.workshop().names();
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
