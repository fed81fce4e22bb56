package dev.behest.client.devices;

import dev.behest.hook.Loop;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.PortionTime;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;

/** Gives P portions to {@link Devices} as a client does, and counts those that ran in Java. */
final class DeviceHost implements Runner, Caller {
  static final Runner PLAIN = new Runner() {};

  private final Devices devices;
  private final DeviceChoice choice;
  private final Runnable onJava;
  private final AtomicInteger inJava = new AtomicInteger();
  private final Set<Object> constants = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Thread, Dispatcher> dispatchers = new ConcurrentHashMap<>();
  private Runnable betweenHalves = () -> {};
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

  private Dispatcher dispatcher() {
    return dispatchers.computeIfAbsent(
        Thread.currentThread(), _ -> devices.dispatcher(choice, fastMath, this));
  }

  List<PortionTime> times() {
    return dispatchers.values().stream()
        .flatMap(dispatcher -> dispatcher.ledger().times(0, 0).stream())
        .filter(PortionTime::isParallel)
        .toList();
  }

  void betweenHalves(Runnable action) {
    betweenHalves = action;
  }

  @Override
  public long run(Loop loop) {
    return dispatcher().run(loop);
  }

  @Override
  public void hold(String method) {
    dispatcher().hold(method);
  }

  @Override
  public void release(String method) {
    dispatcher().release(method);
  }

  @Override
  public void promiseConstant(Object array) {
    constants.add(array);
  }

  /** Runs in two halves, and may stop between them. */
  @Override
  public Progress runInJava(Loop loop, long from, LongPredicate isEnough) {
    inJava.incrementAndGet();
    onJava.run();
    if (isEnough == null) {
      return new Progress(loop.size(), loop.run(from, loop.size()));
    }
    long half = Long.highestOneBit(loop.size() - 1);
    long first = loop.run(0, half);
    boolean stops = isEnough.test(half);
    betweenHalves.run();
    return stops || isEnough.test(half)
        ? new Progress(half, first)
        : new Progress(
            loop.size(),
            loop.reduction().combine(new long[] {first, loop.run(half, loop.size())}, 2));
  }

  @Override
  public boolean isConstant(Object array) {
    return constants.contains(array);
  }

  @Override
  public void retrace(Throwable thrown, Throwable call) {}
}
