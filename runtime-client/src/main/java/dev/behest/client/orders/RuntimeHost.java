package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.code.NativeLibraries;
import dev.behest.client.recording.Stopwatch;
import dev.behest.hook.Hooks;
import dev.behest.hook.Host;
import dev.behest.hook.Loop;
import dev.behest.hook.Scope;
import dev.behest.protocol.Ending;
import dev.behest.protocol.trace.Mark;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where woven code enters the runtime. It has no state, so one serves every client in a JVM. */
final class RuntimeHost implements Host {
  static {
    Hooks.install(new RuntimeHost());
  }

  private RuntimeHost() {}

  /** Calling this runs the initializer, once. */
  static void install() {}

  @Override
  public boolean isPlainJava() {
    return false;
  }

  @Override
  public @Nullable Scope open() {
    Strand strand = Strand.current();
    LocalOrder order = orderOf(strand);
    return strand == null || order == null ? null : new MethodScope(strand, order, false, null);
  }

  @Override
  public @Nullable Scope enter(String methodKey) {
    Strand strand = Strand.current();
    LocalOrder order = orderOf(strand);
    if (strand == null || order == null) {
      return null;
    }
    Mapping mapping = strand.mapping;
    if (mapping != null && methodKey.equals(mapping.body)) {
      strand.mapping = null;
      return new MethodScope(strand, order, false, mapping);
    }
    if (order.entered || !order.procedure().procedure.key().equals(methodKey)) {
      return null;
    }
    order.entered = true;
    return new MethodScope(strand, order, true, null);
  }

  /** The order that calls on this strand belong to, or null if they are plain calls. */
  private static @Nullable LocalOrder orderOf(@Nullable Strand strand) {
    return strand == null || strand.plainDepth > 0 ? null : strand.order;
  }

  @Override
  public void beginInitializer(String className) {
    Job job = Job.current();
    if (job != null) {
      job.initialized.add(className);
    }
    Strand strand = Strand.current();
    if (strand != null && strand.order != null && strand.order.guesses != null) {
      strand.order.guesses.initializers++;
    }
    addInitializers(1);
  }

  @Override
  public void endInitializer() {
    addInitializers(-1);
  }

  private static void addInitializers(int change) {
    Strand strand = Strand.current();
    if (strand != null) {
      strand.addInitializers(change);
    }
  }

  @Override
  public void checkpoint() {
    Strand strand = Strand.current();
    if (strand != null && strand.order != null && !strand.isInitializing()) {
      strand.order.throwIfAbandoned();
    }
  }

  @Override
  public void halt(int status) {
    Strand strand = Strand.current();
    reportCrash(
        strand == null ? null : strand.order, "It halts the JVM with status " + status + ".");
    Host.super.halt(status);
  }

  private static void reportCrash(@Nullable LocalOrder order, String how) {
    if (order != null) {
      Execution.crash(order, how);
    }
  }

  @Override
  public void started(Process process) {
    Strand strand = Strand.current();
    if (strand != null && strand.order != null) {
      strand.order.attempt.adopt(process);
    }
  }

  @Override
  public void reachForProperties() {
    Job job = Job.current();
    Attempt main = job == null ? null : job.mainAttempt;
    Strand strand = Strand.current();
    if (main != null && (strand == null || strand.order == null || strand.order.depth == 0)) {
      main.watchProperties();
    }
  }

  @Override
  public String library(String file) {
    Job job = Job.current();
    return job == null ? file : NativeLibraries.forJob(file, job.code().loader());
  }

  @Override
  public Path scratch() {
    OrderFiles files = OrderFiles.ofRunning();
    return files == null || requireNonNull(Strand.current()).isInitializing()
        ? Host.super.scratch()
        : files.stage.scratch();
  }

  @Override
  public void progress(double fraction) {
    Strand strand = Strand.current();
    LocalOrder order = strand == null ? null : strand.order;
    Stopwatch watch = order == null || !order.isTimed ? null : order.watch;
    if (watch != null) {
      watch.progress = fraction > 0 ? Math.min(1, fraction) : 0;
    }
  }

  /** Ends the job, not the client, unless it is a procedure that exits: that is a crash. */
  @Override
  public void exit(int status) {
    Job job = Job.current();
    Attempt main = job == null ? null : job.mainAttempt;
    Strand strand = Strand.current();
    LocalOrder order = strand == null ? null : strand.order;
    if (main == null || (order != null && order.depth > 0 && !main.job.attached)) {
      reportCrash(order, "It calls System.exit(" + status + ").");
      Host.super.exit(status);
      return;
    }
    if (strand != null && order != null) {
      if (order.futures != null && strand.plainDepth == 0) {
        order.futures.settle();
      }
      strand.flushConsole();
      if (order.depth == 0 && order.isTimed && strand.plainDepth == 0) {
        strand.meter.charge(null, Mark.Use.COMPUTE, strand.lane());
        Timing.ended(order, null, null);
      }
    }
    MainOrder.exit(main, Ending.exited(status));
  }

  @Override
  public <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Iterable<? extends T> items, Function<? super T, ? extends R> call) {
    Strand strand = Strand.current();
    LocalOrder order = orderOf(strand);
    return strand == null || order == null
        ? Host.super.map(items, call)
        : new Mapping(strand, order, call).run(items, call);
  }

  @Override
  public long run(Loop loop) {
    LocalOrder order = orderOf(Strand.current());
    return order == null ? Host.super.run(loop) : order.portions().dispatcher.run(loop);
  }

  @Override
  public void hold(String method) {
    LocalOrder order = orderOf(Strand.current());
    if (order != null) {
      order.portions().dispatcher.hold(method);
    }
  }

  @Override
  public void release(String method) {
    LocalOrder order = orderOf(Strand.current());
    if (order != null && order.portions != null) {
      order.portions.dispatcher.release(method);
    }
  }
}
