package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.code.JobLoader;
import dev.behest.client.devices.Devices;
import dev.behest.client.files.Copier;
import dev.behest.client.recording.Recorder;
import dev.behest.client.values.Codec;
import dev.behest.codegen.ahead.Repeats;
import dev.behest.hook.Procedure;
import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job as one client has it. Its code loads in the background. */
final class Job {
  /** The job's code, loaded. */
  record Code(JobLoader loader, Codec codec, Map<String, LinkedProcedure> procedures) {
    LinkedProcedure procedure(String key) {
      return requireNonNull(procedures.get(key), key);
    }
  }

  final JobSpec spec;
  final Slots slots;
  final Devices devices;
  final Outside outside;
  final Prefetcher prefetcher;
  final Recorder recorder;
  final boolean isRecorded;

  /** The orders that a plan has on another client than their callers. */
  volatile Set<OrderId> plannedAway = Set.of();

  /** Whether this process was started to run the job's {@code main}, and ends with it. */
  final boolean attached;

  /** Set if the main order is on this client. */
  volatile @Nullable Attempt mainAttempt;

  volatile @Nullable Strand mainStrand;

  /** Whether its procedures that need a device have to run elsewhere. Set before its code is. */
  boolean lacksDevice;

  /** The classes whose static initializers have begun here, by internal name. */
  final Set<String> initialized = ConcurrentHashMap.newKeySet();

  /** Whether an order here has had files under other names than its caller's. */
  volatile boolean hasRenamed;

  /** By procedure and parameter. */
  private final Map<List<String>, AccessPattern> patterns = new ConcurrentHashMap<>();

  // These belong to Turns.
  int rank;
  long samplesHeld;
  boolean hasTakenTurns;

  final Fingerprints fingerprints = new Fingerprints(this);

  private final RunAhead runAhead;
  private @Nullable Repeats repeats;
  private final CompletableFuture<Code> code = new CompletableFuture<>();

  Job(
      JobSpec spec,
      Slots slots,
      Devices devices,
      Outside outside,
      Prefetcher prefetcher,
      boolean attached) {
    this.prefetcher = prefetcher;
    this.spec = spec;
    this.slots = slots;
    this.devices = devices;
    this.outside = outside;
    this.attached = attached;
    this.recorder = new Recorder(spec.trace());
    this.isRecorded = !"never".equals(spec.settings().properties().get("behest.record"));
    this.runAhead = new RunAhead(this);
  }

  RunAhead runAhead() {
    return runAhead;
  }

  /** The job whose code the current thread is running, if any. */
  static @Nullable Job current() {
    Strand strand = Strand.current();
    if (strand != null && strand.order != null) {
      return strand.order.attempt.job;
    }
    // Threads that a job starts inherit its loader, but those of a shared pool do not.
    if (Thread.currentThread().getContextClassLoader() instanceof Loader loader) {
      return loader.job;
    }
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.flatMap(frame -> jobOf(frame.getDeclaringClass())).findFirst())
        .orElse(null);
  }

  private static Stream<Job> jobOf(Class<?> type) {
    return type.getClassLoader() instanceof Loader loader ? Stream.of(loader.job) : Stream.empty();
  }

  void load() {
    try {
      List<Path> jars = spec.code().stream().map(outside::fetchCode).toList();
      Loader loader = new Loader(this, jars);
      Map<String, LinkedProcedure> procedures = new HashMap<>();
      for (Procedure procedure : loader.procedures()) {
        LinkedProcedure linked = new LinkedProcedure(procedure, procedures.size(), loader);
        procedure.setLink(linked);
        procedures.put(procedure.key(), linked);
      }
      lacksDevice =
          spec.device() != DeviceChoice.JAVA
              && !slots.isEmpty()
              && procedures.values().stream().anyMatch(procedure -> procedure.needs.device())
              && devices.list().stream().noneMatch(device -> device.serves(spec.device()));
      code.complete(new Code(loader, new Codec(loader, outside.values().tally()), procedures));
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      code.completeExceptionally(e);
    }
    outside.nudge();
  }

  boolean isLoading() {
    return !code.isDone();
  }

  /** Waits for the code to load, and throws if it could not. */
  Code code() {
    return code.join();
  }

  /** Null if the job starts at a {@code main} method. */
  @Nullable LinkedProcedure entry() {
    String key = spec.entry().procedure();
    return key == null ? null : code().procedure(key);
  }

  /** Under {@code fastMath}, a result depends on the device. */
  synchronized boolean isSafeToRepeat(LinkedProcedure procedure, Set<Class<?>> arguments) {
    if (repeats == null) {
      repeats = new Repeats(code().loader().code());
    }
    return code().procedures().values().stream().noneMatch(any -> any.allowsFastMath)
        && repeats.isSafe(procedure.declared(), arguments);
  }

  Copier copier() {
    return Copier.of(outside.values(), spec.id(), () -> Recipe.giveWay(this));
  }

  /** The directories that the job, or the server, says are the same on every machine. */
  List<Path> sharedPaths() {
    String own = spec.settings().properties().getOrDefault(JobSpec.SHARED_PATHS, "");
    return Stream.concat(
            Arrays.stream(own.split(File.pathSeparator, -1)),
            outside.values().depot().settings().sharedPaths().stream())
        .filter(name -> !name.isEmpty())
        .map(Path::of)
        .toList();
  }

  void expect(AccessPattern pattern) {
    patterns.put(List.of(pattern.procedure(), pattern.parameter()), pattern);
  }

  List<AccessPattern.Area> expected(LinkedProcedure procedure, String parameter) {
    AccessPattern last = patterns.get(List.of(procedure.procedure.key(), parameter));
    return last == null ? List.of() : last.areas();
  }

  Codec codec() {
    return code().codec();
  }

  void print(boolean error, byte[] bytes) {
    outside.print(new Printed(spec.id(), error, bytes));
  }

  void renewGauges() {
    if (code.state() == CompletableFuture.State.SUCCESS) {
      code().procedures().values().forEach(procedure -> procedure.gauge.renew(slots.count()));
    }
  }

  /** Posts all that has been recorded so far. */
  void sendTrace() {
    for (int segments = recorder.conclude(); segments > 0; segments--) {
      outside.post(
          () -> {
            byte[] segment = recorder.take();
            return segment == null ? null : new Report.Traced(spec.id(), segment);
          });
    }
  }

  void addCounts(List<Report> reports) {
    if (code.state() == CompletableFuture.State.SUCCESS) {
      code().procedures().values().forEach(procedure -> procedure.addCount(spec.id(), reports));
    }
  }

  private static final class Loader extends JobLoader {
    static {
      registerAsParallelCapable();
    }

    private final Job job;

    Loader(Job job, List<Path> jars) throws IOException {
      super(jars, job.spec.procedureClasses(), job.spec.entry().className(), job.outside::note);
      this.job = job;
    }
  }
}
