package dev.behest.client.streams;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.client.files.FileException;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** Reads a {@link StreamedPath}. Only mapping it takes the whole file. */
final class StreamedChannel extends FileChannel {
  private final StreamedPath path;
  private long position;

  StreamedChannel(StreamedPath path) {
    this.path = path;
  }

  @Override
  public synchronized int read(ByteBuffer into) throws IOException {
    int count = read(into, position);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public int read(ByteBuffer into, long offset) throws IOException {
    requireOpen(offset);
    try {
      return path.feed.read(into, offset);
    } catch (FileException | RefusedException e) {
      throw new IOException("Cannot read " + path + ": " + e.getMessage(), e);
    }
  }

  @Override
  public synchronized long read(ByteBuffer[] buffers, int first, int count) throws IOException {
    long total = 0;
    for (int i = first; i < first + count; i++) {
      int read = read(buffers[i]);
      if (read < 0) {
        return total == 0 ? -1 : total;
      }
      total += read;
    }
    return total;
  }

  @Override
  public long transferTo(long offset, long count, WritableByteChannel target) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(count, CHUNK_BYTES));
    long done = 0;
    while (done < count
        && read(
                buffer.clear().limit((int) Math.min(buffer.capacity(), count - done)),
                offset + done)
            > 0) {
      done += target.write(buffer.flip());
      if (buffer.hasRemaining()) {
        break;
      }
    }
    return done;
  }

  @Override
  public synchronized long position() throws IOException {
    requireOpen(0);
    return position;
  }

  @Override
  public synchronized FileChannel position(long offset) throws IOException {
    requireOpen(offset);
    position = offset;
    return this;
  }

  @Override
  public long size() throws IOException {
    requireOpen(0);
    return path.feed.size();
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long offset, long size) throws IOException {
    try (FileChannel whole = FileChannel.open(path.whole())) {
      return whole.map(mode, offset, size);
    }
  }

  @Override
  public MemorySegment map(MapMode mode, long offset, long size, Arena arena) throws IOException {
    try (FileChannel whole = FileChannel.open(path.whole())) {
      return whole.map(mode, offset, size, arena);
    }
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public int write(ByteBuffer from, long offset) {
    throw new NonWritableChannelException();
  }

  @Override
  public long write(ByteBuffer[] buffers, int first, int count) {
    throw new NonWritableChannelException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long offset, long count) {
    throw new NonWritableChannelException();
  }

  @Override
  public FileChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public FileLock lock(long offset, long size, boolean shared) {
    throw new UnsupportedOperationException("A @Streamed file cannot be locked.");
  }

  @Override
  public FileLock tryLock(long offset, long size, boolean shared) {
    return lock(offset, size, shared);
  }

  @Override
  public void force(boolean metadata) {}

  @Override
  protected void implCloseChannel() {}

  private void requireOpen(long offset) throws ClosedChannelException {
    if (!isOpen()) {
      throw new ClosedChannelException();
    } else if (offset < 0) {
      throw new IllegalArgumentException("Negative position");
    }
  }
}
