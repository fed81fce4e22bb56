package dev.behest.protocol.data;

import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Opens data stores by URI, each once in a process. */
public final class DataStores {
  private static final Map<String, DataStore> OPEN = new ConcurrentHashMap<>();

  private DataStores() {}

  public static DataStore open(String uri) {
    return OPEN.computeIfAbsent(uri, DataStores::connect);
  }

  public static RefusedException cannotUse(String uri, Exception cause) {
    return new RefusedException(
        "Cannot use the data store %s: %s".formatted(uri, cause.getMessage()));
  }

  private static DataStore connect(String text) {
    try {
      URI uri = new URI(text);
      if (String.valueOf(uri.getRawAuthority()).contains("@")) {
        throw new RefusedException(
            "A data store's URI is shown and stored, so it must hold no user or password.");
      }
      List<DataStore.Provider> providers = Plugins.load(DataStore.Provider.class);
      for (DataStore.Provider provider : providers) {
        if (provider.scheme().equalsIgnoreCase(uri.getScheme())) {
          return provider.open(uri);
        }
      }
      throw new RefusedException(
          "No plug-in opens the data store %s. Its URI must start with one of: %s."
              .formatted(
                  text,
                  providers.stream()
                      .map(it -> it.scheme() + ":")
                      .sorted()
                      .collect(Collectors.joining(" "))));
    } catch (IOException | URISyntaxException | IllegalArgumentException e) {
      throw cannotUse(text, e);
    }
  }
}
