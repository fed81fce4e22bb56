package dev.behest.client.transfer;

import static java.util.Objects.requireNonNull;

import dev.behest.client.Calls;
import dev.behest.client.orders.Values;
import dev.behest.client.spill.LargeValue;
import dev.behest.client.values.Tally;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.Want;
import dev.behest.protocol.data.Transfers;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets a value from wherever it is: here, at its holder, or on the server. Whatever goes wrong with
 * the holder, the value is then brought to the server, by the holder or by whoever can replace it.
 */
public final class Carrier implements Values {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(4);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  private final Server server;
  private final Calls calls;
  private final @Nullable Peering peering;
  private final Offers offers;
  private final ValueCache cache = new ValueCache();
  private final Tally tally = new Tally();
  private final Set<DataId> uploading = ConcurrentHashMap.newKeySet();

  /** When the server last said that each was being remade. Many orders may be waiting for one. */
  private final Map<DataId, Long> foundLost = new ConcurrentHashMap<>();

  private @Nullable Peers peers;

  /** Without {@code peering}, all values go through the server. */
  public Carrier(String name, Server server, Calls calls, @Nullable Peering peering) {
    this.server = server;
    this.calls = calls;
    this.peering = peering;
    this.offers = new Offers(name, peering);
  }

  @Override
  public Tally tally() {
    return tally;
  }

  @Override
  public byte @Nullable [] fetch(JobId job, Payload.Stored value) {
    byte[] own = offers.find(value.id());
    return own != null ? own : cache.get(value.id(), () -> download(job, value));
  }

  @Override
  public Payload.Stored store(JobId job, DataId id, byte[] value) {
    upload(job, id, value);
    cache.put(id, value);
    return new Payload.Stored(id, value.length);
  }

  @Override
  public Payload.@Nullable Stored offerArgument(DataId id, LargeValue value) {
    return offers.add(id, value, null, 0);
  }

  @Override
  public Payload.@Nullable Stored offerResult(JobId job, DataId id, LargeValue value, long pinned) {
    return offers.add(id, value, job, pinned);
  }

  public void obey(Command.Upload asked) {
    JobId job = asked.job();
    inBackground(
        () -> {
          if (!uploadOwn(job, asked.value().id())) {
            calls.run(() -> server.want(job, asked.value(), Want.LOST));
          } else if (asked.why() == Want.UNREACHABLE) {
            offers.noteUnreachable();
          }
        });
  }

  /**
   * {@code remake} runs if there is no copy here, and is told whether the value is still missing.
   */
  public void obey(Command.Remake asked, Consumer<BooleanSupplier> remake) {
    DataId id = asked.value().id();
    inBackground(
        () -> {
          if (!uploadOwn(asked.job(), id)) {
            remake.accept(() -> !calls.call(() -> server.hasData(asked.job(), id)));
          }
        });
  }

  public void forget(JobId job) {
    offers.forget(job);
    foundLost.clear();
  }

  public void close() {
    offers.close();
  }

  private byte @Nullable [] download(JobId job, Payload.Stored value) {
    Payload.Holder holder = value.holder();
    if (holder != null) {
      Long lost = foundLost.get(value.id());
      if (lost != null && System.nanoTime() - lost < LONGEST_PAUSE.toNanos()) {
        return null;
      }
      Want why = Want.REFUSED;
      try {
        byte[] bytes = peering == null ? null : peers().fetch(value, holder);
        if (bytes != null) {
          tally.fromClients.add(bytes);
          return bytes;
        }
      } catch (IOException e) {
        why = Want.UNREACHABLE;
      }
      if (!awaitOnServer(job, value, why)) {
        foundLost.put(value.id(), System.nanoTime());
        return null;
      }
    }
    byte[] bytes = calls.call(() -> new Transfers(server).downloadValue(job, value));
    tally.fromServer.add(bytes);
    return bytes;
  }

  /** Returns false if it has to be made again first. */
  private boolean awaitOnServer(JobId job, Payload.Stored value, Want why) {
    boolean interrupted = false;
    long pause = FIRST_PAUSE.toNanos();
    Want.Answer answer;
    while ((answer = calls.call(() -> server.want(job, value, why))) == Want.Answer.COMING) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(pause);
      pause = Math.min(pause + pause / 2, LONGEST_PAUSE.toNanos());
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return answer == Want.Answer.ON_SERVER;
  }

  /** Returns false if this client does not have the value. */
  private boolean uploadOwn(JobId job, DataId id) {
    byte[] offered = offers.find(id);
    byte[] bytes = offered != null ? offered : cache.find(id);
    if (bytes != null && uploading.add(id)) {
      try {
        upload(job, id, bytes);
      } finally {
        uploading.remove(id);
      }
    }
    return bytes != null;
  }

  private void upload(JobId job, DataId id, byte[] bytes) {
    calls.run(() -> new Transfers(server).uploadValue(job, id, bytes));
  }

  private synchronized Peers peers() {
    if (peers == null) {
      peers = new Peers(requireNonNull(peering));
    }
    return peers;
  }

  private void inBackground(Runnable work) {
    Runnable guarded =
        () -> {
          try {
            work.run();
          } catch (RefusedException e) {
            // Whoever wants the value is refused too, or asks again.
          }
        };
    Thread.ofPlatform().name("behest-carrier").daemon().start(guarded);
  }
}
