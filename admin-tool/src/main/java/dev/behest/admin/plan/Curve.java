package dev.behest.admin.plan;

import static java.util.Objects.requireNonNullElse;

import dev.behest.admin.graph.RatedGraph;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A job's time on 1 to 10,000 clients.
 *
 * @param enough the fewest clients that come within a twentieth of the best time
 */
public record Curve(List<Point> points, Point enough) {
  public static final int MOST_CLIENTS = 10_000;
  private static final double NEAR_BEST = 1.05;
  private static final int MOST_HALVINGS = 5;

  /** Once a replay takes this long, those on more clients are left out. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  /** One that was not replayed is worked out from the work and the critical path. */
  record Point(int clients, long nanos, boolean isReplayed) {}

  static Curve of(RatedGraph graph, Cluster cluster, Point known) {
    NavigableMap<Integer, Point> points = new TreeMap<>(Map.of(known.clients, known));
    long span = graph.span();
    boolean mayReplay = true;
    for (int clients = 1; clients <= MOST_CLIENTS; clients = next(clients)) {
      if (points.containsKey(clients)) {
        continue;
      }
      long start = System.nanoTime();
      Map.Entry<Integer, Point> lower = points.lowerEntry(clients);
      points.put(
          clients,
          mayReplay || lower == null
              ? replay(graph, cluster, clients)
              : estimate(lower.getValue(), clients, graph.work() / cluster.slots(), span));
      mayReplay &= System.nanoTime() - start < PATIENCE.toNanos();
    }
    double limit = NEAR_BEST * points.values().stream().mapToLong(Point::nanos).min().orElseThrow();
    Point enough =
        points.values().stream().filter(it -> it.nanos <= limit).findFirst().orElseThrow();
    int tooFew = requireNonNullElse(points.lowerKey(enough.clients), 0);
    for (int i = 0; i < MOST_HALVINGS && mayReplay && enough.clients - tooFew > 1; i++) {
      Point middle = replay(graph, cluster, (tooFew + enough.clients) / 2);
      if (middle.nanos <= limit) {
        enough = middle;
      } else {
        tooFew = middle.clients;
      }
    }
    points.put(enough.clients, enough);
    return new Curve(List.copyOf(points.values()), enough);
  }

  /** 1, 2, 5, 10, 20 and so on. */
  private static int next(int clients) {
    return String.valueOf(clients).startsWith("2") ? clients / 2 * 5 : clients * 2;
  }

  private static Point replay(RatedGraph graph, Cluster cluster, int clients) {
    return new Point(clients, Replay.of(graph, cluster.withClients(clients)).nanos(), true);
  }

  /** Only the share of the work falls, and whatever else took time still does. */
  private static Point estimate(Point last, int clients, long work, long span) {
    long nanos = last.nanos - work / last.clients + work / clients;
    return new Point(clients, Math.max(nanos, Math.min(span, last.nanos)), false);
  }

  double speedUp(Point point) {
    return (double) points.getFirst().nanos / Math.max(1, point.nanos);
  }
}
