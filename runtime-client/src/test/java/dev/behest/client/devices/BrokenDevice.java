package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A device that builds anything, and fails at any launch that has work. */
final class BrokenDevice implements Device {
  final AtomicInteger builds = new AtomicInteger();
  CompletableFuture<Boolean> buildMayEnd = CompletableFuture.completedFuture(true);
  private final boolean cpu;
  private final Set<Need> abilities;

  BrokenDevice(boolean cpu, Set<Need> abilities) {
    this.cpu = cpu;
    this.abilities = abilities;
  }

  @Override
  public String name() {
    return "Broken";
  }

  @Override
  public boolean isCpu() {
    return cpu;
  }

  @Override
  public Set<Need> abilities() {
    return abilities;
  }

  @Override
  public Program build(Kernel kernel) {
    builds.incrementAndGet();
    buildMayEnd.join();
    return new Program() {};
  }

  @Override
  public Bay openBay() {
    return new Bay() {
      @Override
      public void launch(Program program, Inputs inputs) {
        if (inputs.n() > 0) {
          throw new DeviceException("out of memory");
        }
      }

      @Override
      public OptionalLong await() {
        return OptionalLong.of(0);
      }

      @Override
      public boolean isCrowded() {
        return false;
      }

      @Override
      public Runnable unload() {
        return () -> {};
      }

      @Override
      public void clear() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {}
}
