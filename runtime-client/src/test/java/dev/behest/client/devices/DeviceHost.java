package dev.behest.client.devices;

import dev.behest.hook.Host;
import dev.behest.protocol.DeviceChoice;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;

/** Gives P portions to {@link Devices} as a client does, and counts those that ran in Java. */
final class DeviceHost implements Host {
  static final Host PLAIN = new Host() {};

  private final Devices devices;
  private final DeviceChoice choice;
  private final Runnable onJava;
  private final AtomicInteger inJava = new AtomicInteger();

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

  @Override
  public void range(int n, IntConsumer body) {
    devices.range(n, body, choice, () -> java().range(n, body));
  }

  @Override
  public long sumLong(int n, IntToLongFunction term) {
    return devices.sumLong(n, term, choice, () -> java().sumLong(n, term));
  }

  private Host java() {
    inJava.incrementAndGet();
    onJava.run();
    return PLAIN;
  }
}
