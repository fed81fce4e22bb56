package dev.behest.client.devices;

import dev.behest.client.devices.Portion.Setting;
import dev.behest.protocol.DeviceChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;

/**
 * Runs P portions where a job's {@link DeviceChoice} says, always with Java's answer. One serves a
 * whole process, from any thread. OpenCL is not loaded until it is needed.
 */
public final class Devices implements AutoCloseable {
  private final Setting setting;

  /** Each portion hangs off its lambda's class, and so goes when the job's loader does. */
  private final ClassValue<Portion> portions =
      new ClassValue<>() {
        @Override
        protected Portion computeValue(Class<?> type) {
          return new Portion(type, setting);
        }
      };

  /**
   * Does no work.
   *
   * @param privateDirectory where JOCL's native library may be unpacked; made owner-only if absent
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
   * Runs {@code body} for each index below {@code n}, on a device or by calling {@code inJava}.
   *
   * @throws RuntimeException if the choice is {@code OPENCL} and no device can run the portion
   */
  public void range(int n, IntConsumer body, DeviceChoice choice, Runnable inJava) {
    run(
        n,
        body,
        choice,
        () -> {
          inJava.run();
          return 0;
        });
  }

  /** As {@link #range}, for the sum of {@code term}. */
  public long sumLong(int n, IntToLongFunction term, DeviceChoice choice, LongSupplier inJava) {
    return run(n, term, choice, inJava);
  }

  private long run(int n, Object lambda, DeviceChoice choice, LongSupplier inJava) {
    return switch (choice) {
      case JAVA -> inJava.getAsLong();
      case AUTO -> portions.get(lambda.getClass()).runWhereFaster(n, lambda, inJava);
      case OPENCL -> portions.get(lambda.getClass()).runOnDevice(n, lambda, inJava);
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
}
