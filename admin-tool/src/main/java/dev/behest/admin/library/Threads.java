package dev.behest.admin.library;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;

/** Makes all the threads that Behest has in an application, so that closing can wait for them. */
final class Threads implements ThreadFactory {
  /** A callback of the application's may hold one for as long as it likes. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Queue<Thread> made = new ConcurrentLinkedQueue<>();

  @Override
  public Thread newThread(Runnable work) {
    made.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = Thread.ofPlatform().name("behest-library").daemon().unstarted(work);
    made.add(thread);
    return thread;
  }

  void start(Runnable work) {
    newThread(work).start();
  }

  void await() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      for (Thread thread : made) {
        if (thread.isAlive() && !thread.equals(Thread.currentThread())) {
          thread.join(Duration.ofNanos(deadline - System.nanoTime()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
