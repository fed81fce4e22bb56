package dev.behest.client.devices;

import dev.behest.client.devices.Workshop.Built;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Translator;
import dev.behest.codegen.kernel.UntranslatableException;
import dev.behest.hook.Lambdas;
import dev.behest.hook.Lambdas.Site;
import dev.behest.hook.Reduction;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One P portion of a job's code, with its kernels and its timings. */
final class Portion {
  /** What all portions share. {@code autoUsesCpu} and {@code clock} are there for tests. */
  record Setting(
      Workshop workshop, Consumer<String> notes, boolean autoUsesCpu, LongSupplier clock) {}

  final Timings timings = new Timings();

  private final Class<?> type;
  private final @Nullable Site site;
  private final Reduction reduction;
  private final boolean fastMath;
  private final Setting setting;
  private final AtomicBoolean buildAsked = new AtomicBoolean();
  private final AtomicBoolean failureNoted = new AtomicBoolean();

  /** For {@code OPENCL}. Written only on the builder's thread. */
  private volatile @Nullable Built demanded;

  /** For {@code AUTO}; null until it is built. */
  private volatile @Nullable Built offered;

  private volatile boolean hasKernel;
  private volatile boolean staysInJava;
  private @Nullable String place;

  Portion(Class<?> type, Reduction reduction, boolean fastMath, Setting setting) {
    this.reduction = reduction;
    this.fastMath = fastMath;
    this.type = type;
    this.site = Lambdas.siteOf(type);
    this.setting = setting;
  }

  /** The file and line. */
  String place() {
    if (place == null) {
      place = site == null ? type.getName() : Translator.placeOf(site);
    }
    return place;
  }

  /** Whether it has been worth translating, and has translated. This client may have no device. */
  boolean hasKernel() {
    return hasKernel;
  }

  /** Whether it is known that no device here will ever be offered it. */
  boolean staysInJava() {
    return staysInJava;
  }

  @Nullable Built offered() {
    return offered;
  }

  /** Waits for the build. */
  Built demand() {
    Built built = demanded;
    return built != null ? built : setting.workshop().now(this::buildOrRefuse);
  }

  private Built buildOrRefuse() {
    Built built = demanded;
    if (built == null) {
      if (site == null) {
        throw new DeviceException(
            type.getName() + ": is not a lambda or method reference in the job's code");
      }
      try {
        built = setting.workshop().build(translate(site), site, type, true, this::noteFailure);
      } catch (UntranslatableException e) {
        throw new DeviceException(String.valueOf(e.getMessage()), e);
      }
      demanded = built;
    }
    return built;
  }

  void buildInBackground() {
    if (!buildAsked.get() && !buildAsked.getAndSet(true)) {
      setting.workshop().later(this::offer);
    }
  }

  private void offer() {
    try {
      Kernel kernel = site == null ? null : translate(site);
      if (site != null
          && kernel != null
          && setting.workshop().canBuild(kernel, setting.autoUsesCpu())) {
        offered =
            setting.workshop().build(kernel, site, type, setting.autoUsesCpu(), this::noteFailure);
      }
    } catch (UntranslatableException e) {
      // Most lambdas are not meant for a device. They stay in Java without a word.
    } catch (RuntimeException e) {
      noteFailure(e);
    }
    staysInJava = offered == null;
  }

  private Kernel translate(Site linked) throws UntranslatableException {
    Kernel kernel = Translator.translate(linked, reduction, fastMath);
    hasKernel = true;
    return kernel;
  }

  void noteFailure(RuntimeException cause) {
    if (!failureNoted.getAndSet(true) && !setting.workshop().isClosed()) {
      String problem = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      setting.notes().accept(problem + "; this P portion now runs elsewhere");
    }
  }
}
