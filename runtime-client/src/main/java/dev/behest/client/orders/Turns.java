package dev.behest.client.orders;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Ranks the jobs of one process by how little time they have had on its slots. Before each order, a
 * strand gives way to a job of better rank that has work waiting.
 *
 * <p>Ranks are read without a lock on every order's path. A stale one only delays a turn until the
 * next sample.
 */
final class Turns {
  /** A job can be ahead of another by this many samples of every slot, which is half a minute. */
  private static final int MOST_SAMPLES_AHEAD = 120;

  private volatile List<Job> ranking = List.of();

  /** No job of a better rank than this is known to have work waiting. */
  private int bestWaiting;

  /** Whether the job may have to give way. */
  boolean isDue(Job job) {
    return job.rank > bestWaiting;
  }

  void hasWork(Job job) {
    if (job.rank < bestWaiting) {
      bestWaiting = job.rank;
    }
  }

  /** None of those ahead of the job has work waiting. */
  void passTo(Job job) {
    bestWaiting = job.rank;
  }

  List<Job> aheadOf(Job job) {
    return ranking.stream().takeWhile(other -> other != job).toList();
  }

  /** Charges each slot to the job that holds it. Only the watch calls this. */
  void sample(Collection<Attempt> attempts, List<Slot> slots) {
    Set<Job> jobs = new HashSet<>();
    attempts.forEach(attempt -> jobs.add(attempt.job));
    for (Slot slot : slots) {
      Strand strand = slot.holder;
      LocalOrder order = strand == null ? null : strand.order;
      if (order != null) {
        order.job().samplesHeld++;
      }
    }
    long most = jobs.stream().mapToLong(job -> job.samplesHeld).max().orElse(0);
    long floor = most - (long) MOST_SAMPLES_AHEAD * slots.size();
    for (Job job : jobs) {
      if (!job.hasTakenTurns) {
        job.hasTakenTurns = true;
        job.samplesHeld = ranking.isEmpty() ? 0 : ranking.getFirst().samplesHeld - 1;
      }
      job.samplesHeld = Math.max(job.samplesHeld, floor);
    }
    ranking.forEach(job -> job.rank = 0);
    ranking = jobs.stream().sorted(Comparator.comparingLong(job -> job.samplesHeld)).toList();
    int rank = 0;
    for (Job job : ranking) {
      job.rank = rank++;
    }
    bestWaiting = 0;
  }
}
