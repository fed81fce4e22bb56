package dev.behest.protocol.data;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/**
 * Keeps large values by data id, in spaces that are named by hex digits. Many threads and processes
 * use one at the same time.
 */
public interface DataStore {
  /** A plug-in, which {@link Plugins} finds. */
  interface Provider {
    /** The scheme of the URIs that it opens. */
    String scheme();

    /** Every process that uses the store is given the URI, so that must hold no secret. */
    DataStore open(URI uri) throws IOException;
  }

  boolean has(String space, DataId id) throws IOException;

  /** The value must show whole, or not at all. */
  void write(String space, DataId id, Blob content) throws IOException;

  /** Returns the ranges end to end. They lie within the value. */
  byte[] read(String space, DataId id, Ranges ranges) throws IOException;

  List<String> spaces() throws IOException;

  List<DataId> list(String space) throws IOException;

  /** Neither kind of deleting minds what is missing. */
  void delete(String space, DataId id) throws IOException;

  void delete(String space) throws IOException;
}
