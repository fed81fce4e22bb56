package dev.behest.client.spill;

import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The one file that holds all of a process's spilled values. Thread safe.
 *
 * <p>It is unlinked as soon as it is open, so it goes with the process however that ends. A file
 * for each value would then run out of descriptors, so values take the lowest free blocks of this
 * one, and it is cut back as its end becomes free. It is not a channel, which an order's interrupt
 * would close for everybody.
 */
final class SpillFile {
  static final int BLOCK_BYTES = 16 << 10;

  /** The JDK copies each transfer through native memory, and other threads wait for it. */
  private static final int MAX_RUN_BLOCKS = 16;

  private static final Cleaner CLEANER = Cleaner.create();

  /** Blocks that are next to each other. */
  private record Run(int first, int count) {}

  /** Where one value is. Its blocks are freed when it is no longer referred to, if not before. */
  final class Extent {
    private final List<Run> runs;
    private final int size;
    private final Cleaner.Cleanable blocks;

    private Extent(List<Run> runs, int size) {
      this.runs = runs;
      this.size = size;
      this.blocks = CLEANER.register(this, releaser(runs));
    }

    byte[] read() throws IOException {
      byte[] bytes = new byte[size];
      try {
        transfer(runs, bytes, file::readFully);
      } finally {
        Reference.reachabilityFence(this);
      }
      return bytes;
    }

    void free() {
      blocks.clean();
    }
  }

  private interface Transfer {
    void apply(byte[] bytes, int offset, int length) throws IOException;
  }

  // Guarded by this.
  private final RandomAccessFile file;
  private final BitSet taken = new BitSet();

  private SpillFile(RandomAccessFile file) {
    this.file = file;
  }

  static SpillFile createIn(Path directory) throws IOException {
    // A temporary file is for its owner alone.
    Path path = Files.createTempFile(Directories.createPrivate(directory), "behest-", ".spill");
    try {
      return new SpillFile(new RandomAccessFile(path.toFile(), "rw"));
    } finally {
      if (!path.toFile().delete()) {
        path.toFile().deleteOnExit();
      }
    }
  }

  Extent write(byte[] bytes) throws IOException {
    List<Run> runs = allocate(Math.ceilDiv(bytes.length, BLOCK_BYTES));
    try {
      transfer(runs, bytes, file::write);
    } catch (IOException e) {
      release(runs);
      throw e;
    }
    return new Extent(runs, bytes.length);
  }

  synchronized long length() throws IOException {
    return file.length();
  }

  private void transfer(List<Run> runs, byte[] bytes, Transfer transfer) throws IOException {
    int offset = 0;
    for (Run run : runs) {
      int length = Math.min(run.count * BLOCK_BYTES, bytes.length - offset);
      synchronized (this) {
        file.seek((long) run.first * BLOCK_BYTES);
        transfer.apply(bytes, offset, length);
      }
      offset += length;
    }
  }

  private synchronized List<Run> allocate(int blocks) {
    List<Run> runs = new ArrayList<>();
    int next = 0;
    int missing = blocks;
    while (missing > 0) {
      int first = taken.nextClearBit(next);
      int most = Math.min(missing, MAX_RUN_BLOCKS);
      next = first + 1;
      while (next - first < most && !taken.get(next)) {
        next++;
      }
      taken.set(first, next);
      runs.add(new Run(first, next - first));
      missing -= next - first;
    }
    return runs;
  }

  /** Made here, where it cannot capture the extent that it must outlive. */
  private Runnable releaser(List<Run> runs) {
    return () -> release(runs);
  }

  private synchronized void release(List<Run> runs) {
    runs.forEach(run -> taken.clear(run.first, run.first + run.count));
    long end = (long) taken.length() * BLOCK_BYTES;
    try {
      if (end < file.length()) {
        file.setLength(end);
      }
    } catch (IOException e) {
      // The blocks will be used again all the same.
    }
  }
}
