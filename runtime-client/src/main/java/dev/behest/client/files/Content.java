package dev.behest.client.files;

import static java.util.Objects.requireNonNull;

import dev.behest.client.transfer.Carrier;
import dev.behest.client.transfer.WorkArea;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.data.Blob;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one file, as they were when it was passed or returned. They are in a file that its
 * program still has, in one that Behest has taken over, or elsewhere. Thread safe.
 */
public final class Content implements Blob {
  private static final Cleaner CLEANER = Cleaner.create();

  /** Files that are taken over go when they are collected, which their size alone never causes. */
  private static final long BYTES_A_COLLECTION = 4L << 30;

  private static final AtomicLong TAKEN_OVER = new AtomicLong();

  private record Local(Path file, Stamp stamp, boolean isOwn) {}

  private final @Nullable Local local;
  private final CompletableFuture<FileException> changed = new CompletableFuture<>();
  private volatile Payload.@Nullable Stored stored;
  private volatile @Nullable DataId id;
  private volatile boolean isShared;

  private Content(Local local) {
    this.local = local;
  }

  public Content(Payload.Stored elsewhere) {
    this.local = null;
    this.stored = elsewhere;
    this.id = elsewhere.id();
  }

  static Content lent(Path file, Stamp stamp) {
    return new Content(new Local(file, stamp, false));
  }

  /** A file that nobody will write again need not be copied. */
  static Content takeOver(Path file, boolean isSpent, WorkArea area) throws IOException {
    Path own = area.fresh();
    if (isSpent && (!Directories.isPosix() || Files.getAttribute(file, "unix:nlink").equals(1))) {
      Carrier.linkOrCopy(file, own);
    } else {
      Files.copy(file, own);
    }
    Content content = new Content(new Local(own, Stamp.of(own), true));
    CLEANER.register(content, () -> own.toFile().delete());
    if (TAKEN_OVER.addAndGet(content.size()) > BYTES_A_COLLECTION) {
      TAKEN_OVER.set(0);
      Runtime.getRuntime().gc();
    }
    return content;
  }

  /** Tells files here apart without reading them. */
  public long likeness() {
    return local == null
        ? 0
        : ((long) local.file.hashCode() << Integer.SIZE) + local.stamp.hashCode();
  }

  @Override
  public long size() {
    return local != null ? local.stamp.size() : requireNonNull(stored).size();
  }

  /** Only for one that is here. */
  @Override
  public byte[] read(Ranges ranges) throws IOException {
    try {
      return Blob.of(requireNonNull(local).file).read(ranges);
    } finally {
      requireUnchanged();
    }
  }

  /** Runs {@code action} if it is found that the program's file is no longer what was passed. */
  public void whenChanged(Consumer<FileException> action) {
    if (isLent()) {
      var _ = changed.thenAccept(action);
    }
  }

  public void throwIfChanged() {
    if (changed.isDone()) {
      throw changed.join();
    }
  }

  public boolean isHere() {
    return local != null;
  }

  public boolean isLent() {
    return local != null && !local.isOwn;
  }

  public boolean isAtAnotherClient() {
    Payload.Stored now = stored;
    return local == null && now != null && now.holder() != null;
  }

  public Payload.@Nullable Stored stored() {
    return stored;
  }

  /** Somebody besides its order's caller has a use for it. */
  public void share() {
    isShared = true;
  }

  public DataId id(Carrier carrier) {
    return id(carrier.tally().hashed::add);
  }

  DataId id(LongConsumer hashed) {
    DataId known = id;
    if (known == null) {
      Local here = requireNonNull(local);
      try {
        requireUnchanged();
        known = Digests.of(here.file, here.stamp, hashed);
        requireUnchanged();
      } catch (IOException e) {
        throw new FileException("Cannot pass " + here.file, e);
      }
      id = known;
    }
    return known;
  }

  /** Tells without reading either. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSurelySameAs(Content other) {
    return this == other
        || (isLent() && Objects.equals(local, other.local))
        || (local == null && Objects.equals(id, other.id));
  }

  /** It stays here, for as long as it is referred to, if others can fetch it. */
  public Payload.Stored asArgument(Carrier carrier, JobId job) {
    if (stored == null) {
      Payload.Stored offered = carrier.offer(id(carrier), this, 0);
      stored = offered != null ? offered : carrier.store(job, id(carrier), this);
    }
    return requireNonNull(stored);
  }

  /** For a result that may stay where it is, if that many bytes are kept to make it again. */
  public Payload.Stored asResult(Carrier carrier, JobId job, long pinned, Runnable giveWay) {
    if (local != null && local.isOwn && size() >= Carrier.LEAST_TO_STAY) {
      Payload.Stored offered = carrier.offer(id(carrier), this, pinned);
      if (offered != null) {
        cache(carrier, job);
        return offered;
      }
    }
    Payload.Holder other = isAtAnotherClient() ? requireNonNull(stored).holder() : null;
    return other != null
        ? new Payload.Stored(id(carrier), size(), other.pinning(pinned))
        : upload(carrier, job, giveWay);
  }

  /** Puts it in the data store. {@code giveWay} waits a moment, while it is being made again. */
  public Payload.Stored upload(Carrier carrier, JobId job, Runnable giveWay) {
    Payload.Stored now = stored;
    if (now == null || now.holder() != null) {
      now = carrier.store(job, id(carrier), blob(carrier, job, giveWay));
      stored = now;
      if (local != null && local.isOwn) {
        cache(carrier, job);
      }
    }
    return now;
  }

  /** Fetches it, unless it is here. */
  public Blob blob(Carrier carrier, JobId job, Runnable giveWay) {
    try {
      return local != null ? this : Blob.of(fetch(carrier, job, giveWay));
    } catch (IOException e) {
      throw new FileException("Cannot fetch a file", e);
    }
  }

  /** Makes a new file of it. A read-only one shares its disk space with the cache. */
  void copyTo(Path target, boolean isReadOnly, Carrier carrier, JobId job, Runnable giveWay)
      throws IOException {
    while (true) {
      Path source = local != null ? local.file : fetch(carrier, job, giveWay);
      try {
        if (isReadOnly && !isLent()) {
          Carrier.linkOrCopy(source, target);
        } else {
          // The target is to have the permissions of a new file, and not the source's.
          try (FileChannel in = FileChannel.open(source);
              FileChannel out =
                  FileChannel.open(
                      target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            for (long at = 0, moved = 1; moved > 0; at += moved) {
              moved = in.transferTo(at, size() - at, out);
            }
          }
        }
        requireUnchanged();
        return;
      } catch (NoSuchFileException e) {
        if (local != null || Files.exists(source)) {
          throw e;
        }
      }
    }
  }

  /** For a file that was lent, and that its program is done with. */
  public void moveOwnFileTo(Path target) throws IOException {
    Files.move(requireNonNull(local).file, target);
  }

  /** Spares the copy where nobody else can want it. */
  void moveTo(Path target, Carrier carrier, JobId job, Runnable giveWay) throws IOException {
    if (local != null && local.isOwn && !isShared && stored == null) {
      try {
        Files.move(local.file, target);
      } finally {
        Reference.reachabilityFence(this);
      }
    } else {
      copyTo(target, false, carrier, job, giveWay);
    }
  }

  private Path fetch(Carrier carrier, JobId job, Runnable giveWay) throws IOException {
    Path file;
    while ((file = carrier.fetchFile(job, requireNonNull(stored))) == null) {
      giveWay.run();
    }
    return file;
  }

  private void cache(Carrier carrier, JobId job) {
    try {
      carrier.cache(job, id(carrier), requireNonNull(local).file);
    } catch (IOException e) {
      throw new FileException("Cannot keep a file", e);
    }
  }

  private void requireUnchanged() throws IOException {
    if (local != null && !local.stamp.fits(local.file)) {
      changed.complete(Tree.changed(local.file.toString()));
      throw new IOException("it is being changed");
    }
  }
}
