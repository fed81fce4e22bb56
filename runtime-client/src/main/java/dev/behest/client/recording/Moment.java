package dev.behest.client.recording;

/**
 * A place in a running order.
 *
 * @param clock its own time, and what it would have waited for short calls given slots for all
 * @param offset the same, within the stretch
 * @param nanoTime when it was there
 */
public record Moment(Stopwatch order, int stretch, long clock, long offset, long nanoTime) {}
