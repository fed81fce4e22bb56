package dev.behest.client.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.client.code.EntryPoint;
import dev.behest.hook.Procedure;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Runs a job's main order as the {@code java} launcher would, on a platform thread of its own. */
final class MainOrder {
  private final Attempt attempt;
  private final LocalOrder order;
  private final Job job;
  private final ThreadGroup threads = new ThreadGroup("main");

  MainOrder(Attempt attempt, OrderSpec spec) {
    this.attempt = attempt;
    this.order = new LocalOrder(attempt, spec);
    this.job = attempt.job;
  }

  /** {@code before} runs on that thread first. */
  void start(Runnable before) {
    job.mainAttempt = attempt;
    Thread.Builder builder = Thread.ofPlatform().group(threads).name("main").daemon(false);
    Strand strand = new Strand(order, builder, self -> report(attempt, run(self, before)));
    if (!job.slots.isEmpty()) {
      job.slots.wake(strand);
    }
    job.mainStrand = strand;
    strand.start();
  }

  /** Never returns, like the call to exit that it stands for. */
  static void exit(Attempt main, Ending ending) {
    report(main, ending);
    if (main.job.attached) {
      // The process exits when the server has the ending.
      new CompletableFuture<>().join();
    }
    main.end();
    throw new Attempt.Abandoned();
  }

  private static void report(Attempt main, Ending ending) {
    main.disownProcesses();
    main.job.sendTrace();
    main.job.outside.post(() -> new Report.Ended(main.epoch, ending));
  }

  private Ending run(Strand strand, Runnable before) {
    if (!job.slots.isEmpty()) {
      strand.awaitSlot();
    }
    try {
      Job.Code code = job.code();
      Script script = job.outside.script();
      Procedure entry =
          script != null
              ? new Procedure("Script.main()Ljava/lang/String;", 1, List.of(), _ -> play(script))
              : EntryPoint.of(
                  job.spec.entry(),
                  code.loader(),
                  key -> code.procedure(key).procedure,
                  new EntryFiles(order));
      order.setProcedure(new LinkedProcedure(entry, -1, code.loader()));
      before.run();
      limitTime();
      strand.runOutermost(order);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      Throwable cause = e instanceof CompletionException && e.getCause() != null ? e.getCause() : e;
      String reason =
          cause instanceof RefusedException
              ? cause.getMessage()
              : "Cannot load the program: " + cause;
      job.print(true, ("behest: " + reason + System.lineSeparator()).getBytes(UTF_8));
      return Ending.failed(String.valueOf(reason));
    } finally {
      strand.releaseSlot();
    }
    Ending ending = endingOf(order.binding());
    awaitOtherThreads();
    return ending;
  }

  private @Nullable Object play(Script script) throws IOException {
    int status = script.run(new ScriptCalls(order));
    if (status != 0) {
      exit(attempt, Ending.exited(status));
    }
    return null;
  }

  private void limitTime() {
    LinkedProcedure entry = job.entry();
    if (entry != null && entry.timeoutSeconds > 0) {
      attempt.limit(
          entry,
          late ->
              job.outside.post(
                  () ->
                      new Report.Ended(
                          attempt.epoch, Ending.failed(String.valueOf(late.getMessage())))));
    }
  }

  private Ending endingOf(@Nullable Object binding) {
    if (!(binding instanceof Failure failure)) {
      return new Ending(JobState.FINISHED, 0, (String) Encoded.thaw(binding, job), null);
    }
    Throwable exception = failure.exception();
    if (!attempt.isOver()) {
      Thread self = Thread.currentThread();
      self.getUncaughtExceptionHandler().uncaughtException(self, exception);
    }
    return new Ending(JobState.FAILED, 1, null, StackTraces.text(exception));
  }

  /** A program runs until all its threads that are not daemons have ended. */
  @SuppressWarnings("ThreadJoinLoop") // The loop finds the same thread again.
  private void awaitOtherThreads() {
    for (Thread other = otherThread(); other != null; other = otherThread()) {
      try {
        other.join();
      } catch (InterruptedException e) {
        // The program interrupted a main thread that, under plain java, would have ended by now.
      }
    }
  }

  private @Nullable Thread otherThread() {
    Thread[] live = new Thread[2 * threads.activeCount() + 16];
    int count = threads.enumerate(live);
    for (int i = 0; i < count; i++) {
      if (!live[i].isDaemon() && !live[i].equals(Thread.currentThread())) {
        return live[i];
      }
    }
    return null;
  }
}
