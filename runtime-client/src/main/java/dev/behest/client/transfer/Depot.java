package dev.behest.client.transfer;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.client.Calls;
import dev.behest.protocol.DataId;
import dev.behest.protocol.DataSettings;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Place;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.Blob;
import dev.behest.protocol.data.DataStores;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A server's data stores, as a client or a command reads and writes them. */
public final class Depot {
  private final Server server;
  private final Calls calls;
  private volatile @Nullable DataSettings settings;

  public Depot(Server server, Calls calls) {
    this.server = server;
    this.calls = calls;
  }

  public DataSettings settings() {
    DataSettings known = settings;
    if (known == null) {
      known = calls.call(server::dataSettings);
      settings = known;
    }
    return known;
  }

  /** The server may be another from now on. */
  void forgetSettings() {
    settings = null;
  }

  public Place placeOf(JobId space) {
    return new Place(settings().store(), space);
  }

  public byte[] read(Place place, DataId id, Ranges ranges) {
    byte[] bytes;
    try {
      bytes =
          place.store().equals(Place.ON_SERVER)
              ? calls.call(() -> server.readData(place.space(), id, ranges))
              : DataStores.open(place.store()).read(place.space().toString(), id, ranges);
    } catch (IOException e) {
      throw DataStores.cannotUse(place.store(), e);
    }
    if (bytes.length != ranges.bytes()) {
      throw new RefusedException("The data store's copy of " + id + " has the wrong size.");
    }
    return bytes;
  }

  /** Does nothing if it is there. A break in the connection costs only the chunk that it hits. */
  public void write(Place place, DataId id, Blob content) {
    JobId space = place.space();
    try {
      if (place.store().equals(Place.ON_SERVER)) {
        send(space, id, content);
      } else if (!isThere(place, id)) {
        DataStores.open(place.store()).write(space.toString(), id, content);
      }
    } catch (IOException e) {
      throw DataStores.cannotUse(place.store(), e);
    }
  }

  /** Asking the server about a job's value also keeps it from sweeping that away. */
  private boolean isThere(Place place, DataId id) {
    return calls.call(() -> server.hasData(place.space(), id));
  }

  private void send(JobId space, DataId id, Blob content) {
    for (int tries = 1; !calls.call(() -> server.hasData(space, id)); tries++) {
      for (long offset = 0; offset == 0 || offset < content.size(); offset += CHUNK_BYTES) {
        long at = offset;
        calls.run(
            () -> server.writeData(space, id, at, content.read(Ranges.chunk(at, content.size()))));
      }
      try {
        calls.run(() -> server.sealData(space, id));
        return;
      } catch (RefusedException e) {
        // A server that has restarted has dropped the first chunks.
        if (tries == 3) {
          throw e;
        }
      }
    }
  }
}
