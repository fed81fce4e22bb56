package dev.behest.protocol.data;

import static java.util.Objects.requireNonNullElse;

import dev.behest.protocol.RefusedException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Finds services in Behest's own jars, in its {@code plugins} directory, and in the jars and
 * directories of jars that {@code BEHEST_PLUGINS} lists.
 */
public final class Plugins {
  private static @Nullable ClassLoader loader;

  private Plugins() {}

  public static <S> List<S> load(Class<S> service) {
    try {
      return ServiceLoader.load(service, loader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (IOException | URISyntaxException | ServiceConfigurationError e) {
      throw new RefusedException("Cannot load a plug-in: " + e.getMessage());
    }
  }

  private static synchronized ClassLoader loader() throws IOException, URISyntaxException {
    if (loader == null) {
      Path own = Path.of(Plugins.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      List<URL> jars = jarsIn(own.resolve("../../plugins").normalize().toFile());
      for (String name :
          System.getenv().getOrDefault("BEHEST_PLUGINS", "").split(File.pathSeparator, -1)) {
        File place = new File(name);
        if (!name.isEmpty() && !place.exists()) {
          throw new IOException("BEHEST_PLUGINS names " + name + ", which does not exist");
        }
        jars.addAll(
            place.isFile()
                ? List.of(place.toURI().toURL())
                : name.isEmpty() ? List.of() : jarsIn(place));
      }
      loader = new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader());
    }
    return loader;
  }

  private static List<URL> jarsIn(File directory) throws IOException {
    List<URL> jars = new ArrayList<>();
    for (File jar :
        requireNonNullElse(directory.listFiles((_, name) -> name.endsWith(".jar")), new File[0])) {
      jars.add(jar.toURI().toURL());
    }
    return jars;
  }
}
