package dev.behest.client.transfer;

import static java.util.Objects.requireNonNull;

import dev.behest.client.Calls;
import dev.behest.client.values.Tally;
import dev.behest.protocol.Chunk;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Place;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.Want;
import dev.behest.protocol.Whereabouts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The sources of one value, best first: clients that have it, the shelf, and the job's data store.
 * When one fails, reading goes on from the same offset at the next. Thread safe.
 */
final class Route implements Download.Reader {
  /** What all the routes of a client share. */
  record Means(
      String client, Server server, Calls calls, Depot depot, @Nullable Peers peers, Tally tally) {}

  private static final Duration FIRST_PAUSE = Duration.ofMillis(4);
  static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  /** How often in a row a connection to a client that has been sending may break. */
  private static final int MOST_BREAKS = 2 * 3;

  private sealed interface Source {}

  private record AtClient(Payload.Holder holder) implements Source {}

  private record InStore(Place place) implements Source {}

  private final Means means;
  private final @Nullable JobId job;
  private final Payload.Stored value;

  // All guarded by this.
  private final Deque<Source> sources = new ArrayDeque<>();
  private Want why = Want.REFUSED;
  private int breaksLeft;
  private @Nullable String lastClient;

  Route(Means means, @Nullable JobId job, Payload.Stored value) {
    this.means = means;
    this.job = job;
    this.value = value;
    Payload.Holder first = value.holder();
    // For less, asking would cost as much as fetching.
    if (value.size() >= Payload.LEAST_TRACKED || first == null) {
      Whereabouts known = means.calls.call(() -> means.server.locate(means.client, value));
      known.clients().stream()
          .filter(
              holder ->
                  holder.isSameAs(first)
                      || job == null
                      || (means.peers != null && !means.peers.hasFailedLately()))
          .forEach(holder -> sources.add(new AtClient(holder)));
      if (known.shelf() != null) {
        sources.add(new InStore(known.shelf()));
      }
    }
    if (first != null
        && sources.stream()
            .noneMatch(it -> it instanceof AtClient at && at.holder.isSameAs(first))) {
      sources.add(new AtClient(first));
    }
  }

  @Override
  public boolean read(Ranges ranges, byte[] into, int at) {
    for (Source source = current(); source != null; source = current()) {
      try {
        if (read(source, ranges, into, at)) {
          served(source, ranges.bytes());
          return true;
        }
        passOver(source, Want.REFUSED);
      } catch (IOException e) {
        broke(source);
      }
    }
    return false;
  }

  /** The client that it was last read from, or null for a store. */
  synchronized @Nullable String lastClient() {
    return lastClient;
  }

  private boolean read(Source source, Ranges ranges, byte[] into, int at) throws IOException {
    return switch (source) {
      case AtClient client ->
          means.peers != null
              && means.peers.read(
                  client.holder, value.id(), ranges, new Chunk(into, at, ranges.bytes()));
      case InStore store -> {
        try {
          System.arraycopy(
              means.depot.read(store.place, value.id(), ranges), 0, into, at, ranges.bytes());
          yield true;
        } catch (RefusedException e) {
          // An item may have been taken off the shelf since.
          if (job == null || job.equals(store.place.space())) {
            throw e;
          }
          yield false;
        }
      }
    };
  }

  private synchronized @Nullable Source current() {
    if (sources.isEmpty() && job != null && (value.holder() == null || awaitInStore(job))) {
      sources.add(new InStore(means.depot.placeOf(job)));
    }
    return sources.peekFirst();
  }

  private synchronized void served(Source source, int bytes) {
    breaksLeft = MOST_BREAKS;
    lastClient = source instanceof AtClient client ? client.holder.client() : null;
    (lastClient != null ? means.tally.fromClients : means.tally.fromServer).add(bytes);
  }

  private synchronized void broke(Source source) {
    if (breaksLeft-- <= 0 && source instanceof AtClient client) {
      requireNonNull(means.peers).giveUp(client.holder);
      passOver(source, Want.UNREACHABLE);
    } else {
      LockSupport.parkNanos(LONGEST_PAUSE.toNanos() / 4);
    }
  }

  private synchronized void passOver(Source source, Want reason) {
    if (sources.remove(source)) {
      breaksLeft = 0;
      why =
          source instanceof AtClient client && client.holder.isSameAs(value.holder())
              ? reason
              : why;
    }
  }

  /** Returns false if it has to be made again first. */
  private boolean awaitInStore(JobId of) {
    long pause = FIRST_PAUSE.toNanos();
    Want.Answer answer;
    while ((answer = means.calls.call(() -> means.server.want(of, value, why)))
        == Want.Answer.COMING) {
      LockSupport.parkNanos(pause);
      pause = Math.min(pause + pause / 2, LONGEST_PAUSE.toNanos());
    }
    return answer == Want.Answer.ON_SERVER;
  }
}
