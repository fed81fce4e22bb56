package dev.behest.client.transfer;

import dev.behest.client.Calls;
import dev.behest.client.spill.LargeValue;
import dev.behest.client.values.Tally;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.Want;
import dev.behest.protocol.data.Blob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gets a value or a file's content from wherever it is: here, at another client, or in a data
 * store. Whatever goes wrong with the clients, it is then brought to the store, by its holder or by
 * whoever can replace it. The calls block, and may throw.
 */
public final class Carrier {
  /** A smaller result goes through the data store, which costs less than a connection would. */
  public static final int LEAST_TO_STAY = 1 << 20;

  private final Route.Means means;
  private final WorkArea area;
  private final Holdings holdings;
  private final Gate gate = new Gate();
  private final Set<DataId> uploading = ConcurrentHashMap.newKeySet();

  /** When the server last said that each was being remade. Many orders may be waiting for one. */
  private final Map<DataId, Long> foundLost = new ConcurrentHashMap<>();

  private final Map<DataId, JobId> madeFor = new ConcurrentHashMap<>();
  private volatile double nanosAByteStored;
  private volatile FetchListener listener = FetchListener.NONE;

  /** Without {@code peering}, all values go through the data store. */
  public Carrier(
      String name,
      Server server,
      Calls calls,
      @Nullable Peering peering,
      WorkArea area,
      Consumer<Report> reports) {
    this.means =
        new Route.Means(
            name,
            server,
            calls,
            new Depot(server, calls),
            peering == null ? null : new Peers(peering),
            new Tally());
    this.area = area;
    this.holdings = new Holdings(name, peering, area, reports);
  }

  public void listen(FetchListener to) {
    listener = to;
  }

  public Tally tally() {
    return means.tally();
  }

  public Depot depot() {
    return means.depot();
  }

  public WorkArea area() {
    return area;
  }

  /** The bytes of files that it could hold, if it evicted all others. */
  public long diskRoom() {
    return area.room() + holdings.files.bytes();
  }

  /** As last measured, or zero. */
  public double nanosAByteStored() {
    return nanosAByteStored;
  }

  /** Returns null while the value is lost, and is being made again. */
  public byte @Nullable [] fetch(JobId job, Payload.Stored value) {
    listener.beginWait();
    try {
      byte[] own = holdings.offers.find(value.id());
      return own != null ? own : holdings.values.get(value.id(), () -> download(job, value));
    } finally {
      listener.endWait();
    }
  }

  /** Returns a read-only file that may go at any time, or null as {@link #fetch} does. */
  public @Nullable Path fetchFile(@Nullable JobId job, Payload.Stored value) throws IOException {
    listener.beginWait();
    try {
      return holdings.files.get(value, file -> download(job, value, file));
    } finally {
      listener.endWait();
    }
  }

  /** For reading parts of a value. What is read is not cached. */
  public Download.Reader reader(@Nullable JobId job, Payload.Stored value) {
    return new Route(means, job, value);
  }

  public @Nullable Blob findFile(DataId id) {
    return holdings.findFile(id);
  }

  public void awaitQuiet() {
    gate.awaitQuiet();
  }

  public Payload.Stored store(JobId job, DataId id, byte[] value) {
    Payload.Stored stored = store(job, id, Blob.of(value));
    holdings.values.put(id, value);
    holdings.gained(id, value.length, null, 0, false);
    return stored;
  }

  public Payload.Stored store(JobId job, DataId id, Blob content) {
    long start = System.nanoTime();
    depot().write(depot().placeOf(job), id, content);
    if (content.size() >= LEAST_TO_STAY) {
      nanosAByteStored = (double) (System.nanoTime() - start) / content.size();
    }
    return new Payload.Stored(id, content.size());
  }

  /**
   * Lets other clients fetch it from here: an argument while it is referred to, and a result of
   * {@code job} while there is room. Returns null if they cannot.
   */
  public Payload.@Nullable Stored offer(
      @Nullable JobId job, DataId id, LargeValue value, long pinned) {
    Payload.Holder holder = holdings.port.holder(pinned);
    if (holder == null) {
      return null;
    }
    holdings.offers.add(id, value, job);
    return new Payload.Stored(id, value.size(), holder);
  }

  /** The same for a file, while it is referred to. */
  public Payload.@Nullable Stored offer(DataId id, Blob file, long pinned) {
    Payload.Holder holder = holdings.port.holder(pinned);
    if (holder == null) {
      return null;
    }
    holdings.offers.add(id, file);
    return new Payload.Stored(id, file.size(), holder);
  }

  /** Caches a file of the work area that nobody will change, until the job that made it ends. */
  public void cache(JobId job, DataId id, Path own) throws IOException {
    if (holdings.files.find(id) == null) {
      madeFor.put(id, job);
    }
    Payload.Stored value = new Payload.Stored(id, Files.size(own));
    var _ =
        holdings.files.get(
            value,
            file -> {
              linkOrCopy(own, file);
              return true;
            });
    holdings.gained(id, value.size(), null, 0, false);
  }

  /** Not every file system has hard links, and each limits their number. */
  public static void linkOrCopy(Path from, Path to) throws IOException {
    try {
      Files.createLink(to, from);
    } catch (FileSystemException | UnsupportedOperationException e) {
      Files.copy(from, to);
    }
  }

  public void obey(Command.Upload asked) {
    JobId job = asked.job();
    inBackground(
        () -> {
          if (!uploadOwn(job, asked.value().id())) {
            means.calls().run(() -> means.server().want(job, asked.value(), Want.LOST));
          } else if (asked.why() == Want.UNREACHABLE) {
            holdings.port.setUnreachable(true);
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
            remake.accept(() -> !means.calls().call(() -> means.server().hasData(asked.job(), id)));
          }
        });
  }

  public void obey(Command.Replicate asked, Consumer<String> notes) {
    Payload.Stored value = asked.value();
    madeFor.remove(value.id());
    inBackground(
        () -> {
          try {
            if (holdings.values.find(value.id()) == null && fetchFile(asked.job(), value) == null) {
              throw new IOException("no copy of it can be reached");
            }
            holdings.gained(value.id(), value.size(), null, 0, true);
          } catch (IOException | RefusedException e) {
            notes.accept("Cannot replicate " + value.id() + ": " + e.getMessage());
          }
        });
  }

  public void obey(Command.Evict asked) {
    inBackground(() -> holdings.evict(asked.value()));
  }

  /** Returns what a new session must be told. */
  public List<Report> startOver() {
    depot().forgetSettings();
    return holdings.tellAgain();
  }

  public void forget(JobId job) {
    holdings.port.setUnreachable(false);
    holdings.offers.forget(job);
    foundLost.clear();
    if (!madeFor.isEmpty()) {
      inBackground(
          () ->
              madeFor.keySet().stream()
                  .filter(id -> madeFor.remove(id, job))
                  .forEach(holdings::evict));
    }
  }

  public void close() {
    holdings.port.close();
    area.close();
  }

  private byte @Nullable [] download(JobId job, Payload.Stored value) {
    Blob here = holdings.findFile(value.id());
    if (here != null) {
      return Download.toArray(value, readerOf(here));
    }
    return this.<byte @Nullable []>timed(job, value, route -> Download.toArray(value, route));
  }

  private boolean download(@Nullable JobId job, Payload.Stored value, Path file)
      throws IOException {
    Blob here = holdings.find(value.id());
    if (here != null && Download.toFile(value, readerOf(here), file)) {
      return true;
    }
    try {
      return this.<@Nullable Path>timed(
              job,
              value,
              reader -> {
                try {
                  return Download.toFile(value, reader, file) ? file : null;
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              })
          != null;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Tells the server of the copy, and of how fast it came. */
  private <T extends @Nullable Object> @Nullable T timed(
      @Nullable JobId job, Payload.Stored value, Function<Route, T> download) {
    Long lost = job == null ? null : foundLost.get(value.id());
    if (lost != null && System.nanoTime() - lost < Route.LONGEST_PAUSE.toNanos()) {
      return null;
    }
    return gate.<@Nullable T>pass(
        () -> {
          long start = System.nanoTime();
          Route taken = new Route(means, job, value);
          T result = download.apply(taken);
          if (result == null) {
            foundLost.put(value.id(), System.nanoTime());
          } else {
            long nanos = System.nanoTime() - start;
            holdings.gained(value.id(), value.size(), taken.lastClient(), nanos, false);
            if (job != null) {
              listener.arrived(job, value, taken.lastClient(), nanos);
            }
          }
          return result;
        });
  }

  /** It gives up where the file has been changed or evicted. */
  public static Download.Reader readerOf(Blob here) {
    return (ranges, into, at) -> {
      try {
        System.arraycopy(here.read(ranges), 0, into, at, ranges.bytes());
        return true;
      } catch (IOException e) {
        return false;
      }
    };
  }

  /** Returns false if this client does not have the value. */
  private boolean uploadOwn(JobId job, DataId id) {
    Blob own = holdings.find(id);
    if (own != null && uploading.add(id)) {
      try {
        var _ = store(job, id, own);
      } catch (UncheckedIOException changedOrEvicted) {
        return false;
      } finally {
        uploading.remove(id);
      }
    }
    return own != null;
  }

  private static void inBackground(Runnable work) {
    Download.THREADS.execute(
        () -> {
          try {
            work.run();
          } catch (RefusedException e) {
            // Whoever wants the value is refused too, or asks again.
          }
        });
  }
}
