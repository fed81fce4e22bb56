package dev.behest.client.spill;

import java.io.IOError;
import java.io.IOException;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Bytes that are in memory, on disk or both, for as long as this is referred to. Thread safe. */
public final class LargeValue {
  final Budget.Share share;

  private final Budget budget;
  private final int size;

  // The rest is guarded by this.
  private byte @Nullable [] inMemory;

  /**
   * While anybody still has the array it is the one handed out, since caches go by its identity.
   */
  private WeakReference<byte[]> lastArray;

  private SpillFile.@Nullable Extent onDisk;
  private boolean replaceable;

  LargeValue(Budget budget, byte[] bytes) {
    this.budget = budget;
    size = bytes.length;
    lastArray = new WeakReference<>(bytes);
    share = budget.newShare(this);
  }

  public int size() {
    return size;
  }

  /**
   * Returns null only if the value is replaceable and has been dropped.
   *
   * @throws IOError if the disk fails, or has no room for the values that this one displaces
   */
  public byte @Nullable [] bytes() {
    byte[] bytes = load();
    budget.makeRoom();
    return bytes;
  }

  /** Says that there is a copy elsewhere, so this one may be dropped if the disk is full. */
  public synchronized void markReplaceable() {
    replaceable = true;
  }

  /** Frees a replaceable value's memory and disk space now. */
  public synchronized void drop() {
    if (replaceable) {
      budget.uncount(share);
      inMemory = null;
      if (onDisk != null) {
        onDisk.free();
        onDisk = null;
      }
    }
  }

  private synchronized byte @Nullable [] load() {
    byte[] bytes = lastArray.get();
    if (bytes == null && onDisk != null) {
      try {
        bytes = onDisk.read();
      } catch (IOException e) {
        throw budget.cannotRead(e);
      }
      lastArray = new WeakReference<>(bytes);
    }
    if (bytes != null) {
      inMemory = bytes;
      budget.count(share, bytes);
    }
    return bytes;
  }

  /** The bytes never change, so they are written once however often they come back. */
  synchronized void spill() {
    byte[] bytes = inMemory;
    if (bytes != null && onDisk == null) {
      try {
        onDisk = budget.file().write(bytes);
      } catch (IOException e) {
        if (!replaceable) {
          budget.count(share, bytes);
          throw budget.cannotSpill(e);
        }
      }
    }
    inMemory = null;
    budget.uncount(share);
  }
}
