package dev.behest.server.book;

import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has been measured of clients, procedures and links.
 *
 * <p>An order's time is taken to be its procedure's, scaled by the size of its inputs and by its
 * client's slowness. Each measurement corrects the first and the last, as logarithms.
 */
final class Speeds {
  /** One procedure of one job. */
  static final class Procedure {
    private final long firstBytes;
    private double logSeconds;
    private double variance;
    private double outputBytes;

    private Procedure(long firstBytes) {
      this.firstBytes = firstBytes;
    }

    private double logSecondsFor(long bytes) {
      return logSeconds
          + (Math.min(bytes, firstBytes) < Payload.LEAST_WEIGHTY
              ? 0
              : Math.log(Math.clamp((double) bytes / firstBytes, 1 / MOST_SCALE, MOST_SCALE)));
    }

    /** Whether its times say anything of the clients that ran it. */
    private boolean isSteady() {
      return variance < 0.25;
    }
  }

  private record Link(String site, boolean isWithin) {}

  private static final double MOST_SCALE = 16;

  /** Long, so that a first order does not wait for a busy client. */
  private static final double UNKNOWN_SECONDS = 10;

  private static final double BYTES_A_SECOND_WITHIN = 1e9;
  private static final double BYTES_A_SECOND_BETWEEN = 1e8;
  private static final double UNEQUAL = Math.log(1.5);
  private static final double LONG_SECONDS = 0.02;

  private final Map<Link, Double> bytesASecond = new HashMap<>();

  void ran(OrderEntry order, ClientEntry client, long nanos) {
    long bytes = order.load().bytes();
    double log = Math.log(Math.max(1, nanos) / 1e9);
    Procedure procedure = procedureOf(order);
    if (procedure == null) {
      procedure = new Procedure(bytes);
      procedure.logSeconds = log - client.logSlowness;
      order.job.procedures.put(order.spec.header().procedure(), procedure);
      client.timings++;
      return;
    }
    double surprise = log - procedure.logSecondsFor(bytes) - client.logSlowness;
    if (client.timings >= 2) {
      procedure.variance += (surprise * surprise - procedure.variance) / 8;
    }
    // The orders of a recursion differ too much, and a short one's time is mostly chance.
    boolean tells = procedure.isSteady() && order.spec.depth() == 1 && nanos >= LONG_SECONDS * 1e9;
    if (tells) {
      client.logSlowness += surprise * Math.max(0.25, 0.9 / ++client.timings);
    }
    procedure.logSeconds += surprise * (tells ? 0.1 : 0.25);
  }

  /** Counts the outputs that have left their client. */
  void gave(OrderEntry order, Outcome outcome) {
    Procedure procedure = procedureOf(order);
    if (procedure != null && outcome instanceof Outcome.Succeeded succeeded) {
      long bytes =
          succeeded.outputs().stream()
              .flatMap(Payload::stored)
              .filter(value -> value.holder() == null)
              .mapToLong(Payload.Stored::size)
              .sum();
      procedure.outputBytes += (bytes - procedure.outputBytes) / 2;
    }
  }

  void fetched(String site, boolean isWithin, long bytes, long nanos) {
    // A smaller one shows only the latency.
    if (nanos > 0 && bytes >= Payload.LEAST_WEIGHTY) {
      bytesASecond.merge(
          new Link(site, isWithin), bytes * 1e9 / nanos, (old, now) -> Math.sqrt(old * now));
    }
  }

  /** A client that is passed over for being slow is given another chance before long. */
  void tick(Collection<ClientEntry> clients) {
    clients.stream().filter(ClientEntry::isIdle).forEach(client -> client.logSlowness *= 0.95);
  }

  double runSeconds(OrderEntry order, ClientEntry client) {
    Procedure procedure = procedureOf(order);
    return procedure == null
        ? UNKNOWN_SECONDS
        : Math.exp(
            procedure.logSecondsFor(order.load().bytes())
                + (procedure.isSteady() ? client.logSlowness : 0));
  }

  double outputSeconds(OrderEntry order, ClientEntry client) {
    Procedure procedure = procedureOf(order);
    return procedure == null ? 0 : transferSeconds(client.site(), false, procedure.outputBytes);
  }

  double transferSeconds(String site, boolean isWithin, double bytes) {
    return bytes == 0
        ? 0
        : bytes
            / bytesASecond.getOrDefault(
                new Link(site, isWithin),
                isWithin ? BYTES_A_SECOND_WITHIN : BYTES_A_SECOND_BETWEEN);
  }

  /** Whether the order would end much later on some of the clients than on others. */
  boolean dependsOnClient(OrderEntry order, Collection<ClientEntry> clients) {
    Procedure procedure = procedureOf(order);
    if (procedure == null
        || !procedure.isSteady()
        || order.spec.depth() != 1
        || procedure.logSeconds < Math.log(LONG_SECONDS)) {
      return false;
    }
    DoubleSummaryStatistics slowness =
        clients.stream()
            .filter(client -> client.timings > 0)
            .mapToDouble(client -> client.logSlowness)
            .summaryStatistics();
    return slowness.getMax() - slowness.getMin() > UNEQUAL;
  }

  private static @Nullable Procedure procedureOf(OrderEntry order) {
    return order.job.procedures.isEmpty()
        ? null
        : order.job.procedures.get(order.spec.header().procedure());
  }
}
