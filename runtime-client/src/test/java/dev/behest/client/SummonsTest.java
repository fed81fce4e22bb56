package dev.behest.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SummonsTest {
  private final Summons summons = new Summons();
  private final Queue<Semaphore> posted = new ConcurrentLinkedQueue<>();
  private final Semaphore commands = new Semaphore(0);

  /** Each report is awaited before the next is posted, so no later call hides one that is lost. */
  @Test
  void everyReportIsTakenWhileAGathererComesAndGoes() throws InterruptedException {
    Thread sender = Thread.ofPlatform().daemon().start(this::send);
    Thread receiver = Thread.ofPlatform().daemon().start(this::receive);
    Random random = new Random(1);
    try {
      for (int i = 0; i < 30_000; i++) {
        Semaphore sent = new Semaphore(0);
        commands.release(random.nextInt(2));
        for (int spins = random.nextInt(400); spins > 0; spins--) {
          Thread.onSpinWait();
        }
        posted.add(sent);
        switch (random.nextInt(100)) {
          case 0 -> summons.soon();
          case 1 -> summons.nudge();
          default -> summons.now();
        }
        assertThat(sent.tryAcquire(20, TimeUnit.SECONDS)).as("report %d", i).isTrue();
      }
    } finally {
      summons.close();
      commands.release();
      sender.join();
      receiver.join();
    }
  }

  private void send() {
    while (!summons.isClosed()) {
      take();
      summons.await();
    }
  }

  private void receive() {
    Random random = new Random(2);
    while (!summons.isClosed()) {
      commands.acquireUninterruptibly();
      summons.beginGathering();
      summons.gather(() -> true);
      // It takes nothing if the sender is in the middle of a call.
      if (random.nextBoolean()) {
        take();
      }
      summons.endGathering();
    }
  }

  private void take() {
    summons.clear();
    for (Semaphore report = posted.poll(); report != null; report = posted.poll()) {
      report.release();
    }
  }
}
