package dev.behest.client.devices;

import dev.behest.client.devices.Workshop.Ready;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Translator;
import dev.behest.codegen.kernel.UntranslatableException;
import dev.behest.hook.Lambdas;
import dev.behest.hook.Lambdas.Site;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One P portion of a job's code, with its kernel and its timings.
 *
 * <p>A device run either completes or changes nothing. So whatever goes wrong, be it an iteration
 * that throws or the device itself, running the whole portion in Java gives Java's outcome.
 */
final class Portion {
  /** What all portions share. {@code autoUsesCpu} and {@code clock} are there for tests. */
  record Setting(
      Workshop workshop, Consumer<String> notes, boolean autoUsesCpu, LongSupplier clock) {}

  private final Class<?> type;
  private final @Nullable Site site;
  private final Reduction reduction;
  private final boolean fastMath;
  private final Setting setting;
  private final Timings timings = new Timings();
  private final AtomicBoolean buildAsked = new AtomicBoolean();
  private final AtomicBoolean failed = new AtomicBoolean();

  /** For {@code OPENCL}. Written only on the builder's thread. */
  private volatile @Nullable Ready demanded;

  /** For {@code AUTO}; null until it is built, and again once it has failed. */
  private volatile @Nullable Ready offered;

  Portion(Class<?> type, Reduction reduction, boolean fastMath, Setting setting) {
    this.reduction = reduction;
    this.fastMath = fastMath;
    this.type = type;
    this.site = Lambdas.siteOf(type);
    this.setting = setting;
  }

  long runOnDevice(Loop loop, LongSupplier inJava) {
    OptionalLong result;
    try {
      Ready ready = demanded;
      result = launch(ready != null ? ready : setting.workshop().now(this::demand), loop);
    } catch (DeviceException e) {
      throw new DeviceException(
          "A P portion cannot run with --device opencl: " + e.getMessage(), e);
    }
    return result.orElseGet(inJava);
  }

  private Ready demand() {
    Ready ready = demanded;
    if (ready == null) {
      if (site == null) {
        throw new DeviceException(
            type.getName() + ": is not a lambda or method reference in the job's code");
      }
      try {
        ready =
            setting.workshop().build(Translator.translate(site, reduction, fastMath), site, true);
      } catch (UntranslatableException e) {
        throw new DeviceException(String.valueOf(e.getMessage()), e);
      }
      demanded = ready;
    }
    return ready;
  }

  long runWhereFaster(Loop loop, LongSupplier inJava) {
    long n = loop.size();
    Ready ready = offered;
    if (ready != null && timings.choosesDevice(n, ready.lane().unfinished())) {
      OptionalLong result = OptionalLong.empty();
      try {
        result = launch(ready, loop);
      } catch (DeviceException e) {
        giveUp(e);
      }
      return result.orElseGet(inJava);
    }
    long start = setting.clock().getAsLong();
    long result = inJava.getAsLong();
    long nanos = setting.clock().getAsLong() - start;
    if (ready != null || nanos >= Timings.LIGHT_NANOS) {
      timings.ranInJava(n, nanos);
    }
    if (timings.provesHeavy(n, nanos) && !buildAsked.getAndSet(true)) {
      setting.workshop().later(this::offer);
    }
    return result;
  }

  private void offer() {
    if (site == null) {
      return;
    }
    try {
      Kernel kernel = Translator.translate(site, reduction, fastMath);
      if (setting.workshop().canBuild(kernel, setting.autoUsesCpu())) {
        offered = setting.workshop().build(kernel, site, setting.autoUsesCpu());
      }
    } catch (UntranslatableException e) {
      // Most lambdas are not meant for a device. They stay in Java without a word.
    } catch (RuntimeException e) {
      giveUp(e);
    }
  }

  private OptionalLong launch(Ready ready, Loop loop) {
    Inputs inputs = ready.links().inputsOf(loop);
    try {
      return ready.lane().call(() -> timed(ready, inputs));
    } catch (DeviceException e) {
      throw Workshop.failure(ready.place(), ready.device(), e);
    }
  }

  /** Runs on the device's lane, so the time includes transfers but not the wait for a turn. */
  private OptionalLong timed(Ready ready, Inputs inputs) {
    long start = setting.clock().getAsLong();
    OptionalLong result = ready.program().run(inputs);
    if (result.isPresent()) {
      timings.ranOnDevice(
          (long) inputs.n() * inputs.columns(), setting.clock().getAsLong() - start);
    }
    return result;
  }

  private void giveUp(RuntimeException cause) {
    offered = null;
    if (!failed.getAndSet(true) && !setting.workshop().isClosed()) {
      String problem = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      setting.notes().accept(problem + "; this P portion now runs in Java");
    }
  }
}
