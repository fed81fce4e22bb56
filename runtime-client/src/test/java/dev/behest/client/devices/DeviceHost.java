package dev.behest.client.devices;

import dev.behest.hook.Loop;
import dev.behest.protocol.DeviceChoice;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives P portions to {@link Devices} as a client does, and counts those that ran in Java. */
final class DeviceHost implements Runner {
  static final Runner PLAIN = new Runner() {};

  private final Devices devices;
  private final DeviceChoice choice;
  private final Runnable onJava;
  private final AtomicInteger inJava = new AtomicInteger();
  private boolean fastMath;

  DeviceHost(Devices devices, DeviceChoice choice) {
    this(devices, choice, () -> {});
  }

  DeviceHost(Devices devices, DeviceChoice choice, Runnable onJava) {
    this.devices = devices;
    this.choice = choice;
    this.onJava = onJava;
  }

  int ranInJava() {
    return inJava.get();
  }

  DeviceHost withFastMath() {
    fastMath = true;
    return this;
  }

  @Override
  public long run(Loop loop) {
    return devices.run(
        loop,
        choice,
        fastMath,
        () -> {
          inJava.incrementAndGet();
          onJava.run();
          return PLAIN.run(loop);
        });
  }
}
