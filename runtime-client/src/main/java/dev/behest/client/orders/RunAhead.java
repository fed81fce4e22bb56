package dev.behest.client.orders;

import dev.behest.client.code.JobLoader;
import dev.behest.client.scout.Scout;
import dev.behest.client.scout.Terrain;
import dev.behest.codegen.ahead.EarlyStarts;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.hook.Lookout;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all of one job's loops share on a client, and the rules for when they may run ahead. */
final class RunAhead {
  /** The job's property that overrides the rules: {@code never}, or for tests {@code always}. */
  private static final String PROPERTY = "behest.ahead";

  private static final int SLOTS_WHEN_FORCED = 3;

  /** The slots on all clients, as the server last said. */
  volatile int capacity;

  private final Job job;
  private final boolean isOff;
  private final boolean isForced;
  private @Nullable Terrain terrain;
  private @Nullable EarlyStarts earlyStarts;

  RunAhead(Job job) {
    String mode = job.spec.settings().properties().get(PROPERTY);
    this.job = job;
    this.isOff = "never".equals(mode);
    this.isForced = "always".equals(mode);
  }

  int slots() {
    return isForced ? SLOTS_WHEN_FORCED : Math.max(1, Math.max(capacity, job.slots.count()));
  }

  /** One slot gains nothing, but its trace must show which calls more slots could overlap. */
  boolean isPossible() {
    return !isOff;
  }

  /** Deep in a recursion there is work enough without guesses, so there they need an idle slot. */
  boolean isWorthTrying(Lookout lookout, LocalOrder running) {
    return isForced
        || ((running.assigned != null || job.slots.isAnyIdle())
            && isPossible()
            && !(lookout.link() instanceof Odds odds && !odds.areGood()));
  }

  boolean allows(Odds odds) {
    return isForced || odds.areGood();
  }

  Odds oddsOf(Lookout lookout) {
    if (lookout.link() instanceof Odds known) {
      return known;
    }
    Odds odds = new Odds(new Scout.Post(terrain(), lookout));
    lookout.setLink(odds);
    return odds;
  }

  synchronized Terrain terrain() {
    if (terrain == null) {
      JobLoader loader = job.code().loader();
      terrain = new Terrain(loader.code(), loader, job.initialized::contains);
    }
    return terrain;
  }

  boolean mayStartEarly(DeclaredProcedure procedure, Set<Class<?>> arguments, Scout.Post post) {
    return earlyStarts()
            .obstacle(procedure, arguments, job.initialized::contains, post.method(), post.region())
        == null;
  }

  private synchronized EarlyStarts earlyStarts() {
    if (earlyStarts == null) {
      earlyStarts = new EarlyStarts(job.code().loader().code());
    }
    return earlyStarts;
  }
}
