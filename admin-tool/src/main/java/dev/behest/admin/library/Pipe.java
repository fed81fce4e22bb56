package dev.behest.admin.library;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** One end of the socket between an application and its runtime. Only its owner can reach it. */
final class Pipe {
  private final SocketChannel channel;
  private final DataInputStream in;
  private final DataOutputStream out;

  /** An interrupt of the thread that writes would close the channel. */
  private final ExecutorService writer;

  Pipe(SocketChannel channel, ThreadFactory threads) {
    this.channel = channel;
    this.in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    this.writer = Executors.newSingleThreadExecutor(threads);
  }

  /** Takes the private directory that the runtime was unpacked into. */
  static UnixDomainSocketAddress addressIn(Path directory) {
    return UnixDomainSocketAddress.of(directory.resolve("s"));
  }

  /** Returns once it is written, or the other end has gone, which {@link #receive} will tell. */
  void send(Frame frame) {
    inTurn(() -> frame.write(out)).join();
  }

  /** Returns null once the other end has gone. */
  @Nullable Frame receive() {
    try {
      return Frame.read(in);
    } catch (IOException e) {
      return null;
    }
  }

  /** Does not wait, as the other end may be stuck. That can still say its last. */
  void hangUp() {
    var _ = inTurn(() -> new Frame(Frame.Kind.CLOSING, 0, List.of()).write(out));
  }

  void stopWriting() {
    writer.shutdown();
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Write {
    void run() throws IOException;
  }

  private CompletableFuture<?> inTurn(Write write) {
    Runnable quietly =
        () -> {
          try {
            write.run();
          } catch (IOException otherEndHasGone) {
            // The reader finds the same.
          }
        };
    try {
      return CompletableFuture.runAsync(quietly, writer);
    } catch (RejectedExecutionException isClosed) {
      return CompletableFuture.completedFuture(false);
    }
  }
}
