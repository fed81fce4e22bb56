package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * How an order read one of its {@code @Streamed} files.
 *
 * @param fetched the bytes that were moved for it
 * @param orders how many orders of the procedure have been seen, of which this is the last
 */
public record AccessPattern(
    String procedure, String parameter, long fileSize, long fetched, long orders, List<Area> areas)
    implements Serializable {
  /** The way that the accesses of an area move. */
  public enum Kind {
    SEQUENTIAL_UP,
    SEQUENTIAL_DOWN,
    RANDOM
  }

  /**
   * Accesses that follow one another, and are alike.
   *
   * @param from the lowest offset at which one began
   * @param to the highest
   * @param step the mean distance between two, or zero if they are random
   * @param size the mean bytes of one
   * @param pauseNanos the mean time from the end of one to the start of the next
   * @param reread the share of the bytes that had been read before
   */
  public record Area(
      Kind kind,
      long from,
      long to,
      long accesses,
      long step,
      int size,
      long pauseNanos,
      double reread)
      implements Serializable {}
}
