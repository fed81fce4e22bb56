package dev.behest.client.orders;

import dev.behest.client.scout.Scout;

/**
 * What running ahead from one lookout has gained and cost, over the whole job. Guessing rests while
 * it is in debt. Time pays the debt off slowly, so a loop that has changed is tried again.
 */
final class Odds {
  /** Guessing in vain may take one part in this many of a loop's time. */
  private static final int PATIENCE = 50;

  private static final long ALLOWANCE_NANOS = 5_000_000;

  /** Credit for this many calls can be saved up. */
  private static final int SAVED_CALLS = 4;

  private static final int TRUSTED_HITS = 64;
  private static final long MOST_NEEDLESS_NANOS = 1_000_000_000;

  final Scout.Post post;

  private long balance = ALLOWANCE_NANOS;
  private long paidUntil = System.nanoTime();
  private int missesInARow;
  private int hitsInARow;
  private volatile boolean hasShortCalls;
  private int crossingMisses;
  private volatile boolean inDebt;
  private volatile long restsUntil;
  private volatile long needlessSince;
  private volatile long needlessNanos;

  Odds(Scout.Post post) {
    this.post = post;
  }

  boolean areGood() {
    return (!inDebt || System.nanoTime() - restsUntil > 0)
        && (needlessNanos == 0 || System.nanoTime() - needlessSince > needlessNanos);
  }

  /** The loop does not wait for its calls, so guessing rests, and for longer each time. */
  synchronized void overlapsByItself() {
    needlessSince = System.nanoTime();
    needlessNanos = Math.clamp(2 * needlessNanos, ALLOWANCE_NANOS, MOST_NEEDLESS_NANOS);
  }

  /** Whether to guess on when an inner loop ends, which is often where the results are used. */
  synchronized boolean favourCrossing() {
    return crossingMisses <= 0;
  }

  synchronized void cannotCross() {
    crossingMisses++;
  }

  synchronized boolean trustsWideWindow() {
    return hitsInARow >= TRUSTED_HITS;
  }

  boolean hasShortCalls() {
    return hasShortCalls;
  }

  synchronized void hit(boolean crossing) {
    hitsInARow = Math.min(TRUSTED_HITS, hitsInARow + 1);
    missesInARow = 0;
    crossingMisses -= crossing && crossingMisses > -SAVED_CALLS ? 1 : 0;
  }

  /** One miss is free, since a result may change an argument only now and then. */
  synchronized void miss(boolean crossing, long wastedNanos) {
    hitsInARow = 0;
    crossingMisses += crossing ? 1 : 0;
    spend(wastedNanos * Math.min(missesInARow++, 4) / 8);
  }

  synchronized void earn(long nanos) {
    hasShortCalls = nanos < Slots.SHORT_NANOS;
    settle(Math.max(balance, Math.min(balance + nanos, ALLOWANCE_NANOS + SAVED_CALLS * nanos)));
  }

  synchronized void spend(long nanos) {
    settle(balance - nanos);
  }

  private void settle(long now) {
    long time = System.nanoTime();
    long change = now - balance;
    balance =
        Math.max(balance, Math.min(ALLOWANCE_NANOS, balance + (time - paidUntil) / PATIENCE))
            + change;
    paidUntil = time;
    restsUntil = time - balance * PATIENCE;
    inDebt = balance < 0;
  }
}
