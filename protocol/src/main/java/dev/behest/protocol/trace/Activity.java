package dev.behest.protocol.trace;

import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderId;
import java.io.Serializable;

/**
 * An order that is running now.
 *
 * @param lane its slot, or {@link Mark.Stint#CALLER} for a main order that has none
 * @param since milliseconds since 1970
 * @param progress from 0 to 1, or negative if it has not said
 */
public record Activity(
    JobId job,
    String lane,
    OrderId order,
    String procedure,
    String site,
    long since,
    double progress,
    boolean isFetching)
    implements Serializable {}
