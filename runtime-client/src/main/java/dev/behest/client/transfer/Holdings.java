package dev.behest.client.transfer;

import dev.behest.protocol.Chunk;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Peer;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.Report;
import dev.behest.protocol.data.Blob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that a client has by data id, in any form. It serves other clients, and tells the server. */
final class Holdings implements Peer {
  final Offers offers = new Offers();
  final ValueCache values = new ValueCache(this::lost);
  final FileCache files;
  final Port port;

  private final Consumer<Report> reports;
  private final Map<DataId, Payload.Stored> told = new ConcurrentHashMap<>();

  Holdings(String name, @Nullable Peering peering, WorkArea area, Consumer<Report> reports) {
    this.files = new FileCache(area, this::lost);
    this.port = new Port(name, peering, this);
    this.reports = reports;
  }

  @Override
  public @Nullable Chunk read(DataId id, Ranges ranges) {
    boolean isFirst = ranges.count() == 1 && ranges.offsets()[0] == 0;
    byte[] offered = !isFirst || offers.admitReader(id) ? offers.find(id) : null;
    byte[] bytes = offered != null ? offered : values.find(id);
    if (bytes != null && ranges.count() == 1) {
      return new Chunk(bytes, Math.toIntExact(ranges.offsets()[0]), ranges.bytes());
    }
    try {
      Blob blob = bytes != null ? Blob.of(bytes) : findFile(id);
      byte[] read = blob == null ? null : blob.read(ranges);
      return read == null ? null : new Chunk(read, 0, read.length);
    } catch (IOException changedOrEvicted) {
      return null;
    }
  }

  @Nullable Blob find(DataId id) {
    byte[] offered = offers.find(id);
    byte[] bytes = offered != null ? offered : values.find(id);
    return bytes != null ? Blob.of(bytes) : findFile(id);
  }

  @Nullable Blob findFile(DataId id) {
    Path cached = files.find(id);
    try {
      if (cached != null) {
        return Blob.of(cached);
      }
    } catch (IOException evicted) {
      // There may be another.
    }
    return offers.filesOf(id).filter(Holdings::isSound).findFirst().orElse(null);
  }

  /** The parameters are those of {@link Report.Has}. */
  void gained(DataId id, long size, @Nullable String from, long nanos, boolean isAskedFor) {
    if (size >= Payload.LEAST_TRACKED || isAskedFor) {
      Payload.Stored value =
          new Payload.Stored(
              id, size, size >= Carrier.LEAST_TO_STAY || isAskedFor ? port.holder(0) : null);
      told.put(id, value);
      reports.accept(new Report.Has(value, from, nanos));
    }
  }

  /** For a new session. */
  List<Report> tellAgain() {
    return told.values().stream().<Report>map(value -> new Report.Has(value, null, 0)).toList();
  }

  void evict(DataId id) {
    values.remove(id);
    files.remove(id);
    lost(id);
  }

  private void lost(DataId id) {
    if (told.remove(id) != null) {
      reports.accept(new Report.Evicted(id));
    }
  }

  private static boolean isSound(Blob file) {
    try {
      var _ = file.read(Ranges.of(0, 0));
      return true;
    } catch (IOException changed) {
      return false;
    }
  }
}
