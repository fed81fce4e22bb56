package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * What holds for all the data of one server.
 *
 * @param store where jobs' large values go: a URI, or {@link Place#ON_SERVER}
 * @param sharedPaths directories that are the same on every machine
 */
public record DataSettings(String store, List<String> sharedPaths) implements Serializable {
  public static final DataSettings DEFAULT = new DataSettings(Place.ON_SERVER, List.of());
}
