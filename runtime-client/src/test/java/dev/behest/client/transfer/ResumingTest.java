package dev.behest.client.transfer;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.client.Calls;
import dev.behest.protocol.Chunk;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Peer;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.Server;
import dev.behest.protocol.Whereabouts;
import dev.behest.protocol.data.Blob;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Listener;
import java.net.InetAddress;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transfers over real connections that break, or whose source goes. */
class ResumingTest {
  @TempDir Path home;

  @Test
  void aDownloadGoesOnFromWhereItBrokeAndThenFromAnotherCopy() throws Exception {
    byte[] bytes = new byte[12 * CHUNK_BYTES + 5];
    new Random(1).nextBytes(bytes);
    ClusterKey key = ClusterKey.readOrCreate(home.resolve("key"));
    List<Long> served = new CopyOnWriteArrayList<>();
    AtomicInteger breaks = new AtomicInteger(2);
    Peer failing =
        (_, ranges) -> {
          long chunk = ranges.offsets()[0] / CHUNK_BYTES;
          if (chunk == 3 && breaks.getAndDecrement() > 0) {
            throw new RemoteException("cut");
          }
          return chunk < 8 ? serve(bytes, ranges, served) : null;
        };
    Peer sound = (_, ranges) -> serve(bytes, ranges, served);
    try (Listener one = new Listener(failing, InetAddress.getLoopbackAddress(), 0, key);
        Listener other = new Listener(sound, InetAddress.getLoopbackAddress(), 0, key)) {
      Whereabouts copies = new Whereabouts(List.of(holder(one), holder(other)), null);
      Server server =
          (Server)
              java.lang.reflect.Proxy.newProxyInstance(
                  getClass().getClassLoader(), new Class<?>[] {Server.class}, (_, _, _) -> copies);
      Carrier carrier =
          new Carrier(
              "reader",
              server,
              Calls.withoutRepeats(),
              new Peering(one.address(), () -> key),
              new WorkArea(home.resolve("files")),
              _ -> {});

      assertThat(carrier.fetchFile(null, new Payload.Stored(DataId.of(bytes), bytes.length)))
          .hasBinaryContent(bytes);
      assertThat(served).doesNotHaveDuplicates().hasSize(13);
      carrier.close();
    }
  }

  @Test
  void bytesThatAreNotWhatTheIdNamesAreRefused() {
    Payload.Stored value = new Payload.Stored(DataId.of(new byte[] {1}), 1);

    assertThatThrownBy(
            () ->
                Download.toFile(
                    value, Carrier.readerOf(Blob.of(new byte[] {2})), home.resolve("copy")))
        .hasMessageContaining("is not what data id");
  }

  private static Chunk serve(byte[] bytes, Ranges ranges, List<Long> served) {
    served.add(ranges.offsets()[0]);
    return new Chunk(bytes, (int) ranges.offsets()[0], ranges.bytes());
  }

  private static Payload.Holder holder(Listener listener) {
    return new Payload.Holder(
        listener.address().toString(), listener.address().host(), listener.address().port(), 0);
  }
}
