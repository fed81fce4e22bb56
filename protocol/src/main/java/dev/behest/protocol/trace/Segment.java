package dev.behest.protocol.trace;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A piece of a job's trace, as one client sent it.
 *
 * @param received milliseconds since 1970 on the server's clock
 * @param bytes see {@link MarkWriter}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Segment(String client, long received, byte[] bytes) implements Serializable {
  public static final String EVERY_CLIENT = "";

  /** The server's word that the client has that many slots for the job from now on. */
  public static Segment ofMember(String client, long millis, int slots, String site) {
    List<Mark> member = List.of(new Mark.Member(slots, site));
    return new Segment(
        client, millis, MarkWriter.write(TimeUnit.MILLISECONDS.toNanos(millis), member));
  }

  /**
   * Some segments, oldest first.
   *
   * @param last what to ask after for more
   */
  public record Page(List<Segment> segments, long last) implements Serializable {}
}
