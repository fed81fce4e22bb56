package dev.behest.admin.program;

import dev.behest.admin.home.Installation;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.jar.JarFile;

/** The bundled samples. They lie beside Behest's own jars, with their libraries. */
public final class Samples {
  private final Path directory = Installation.samples();
  private final Properties mainClasses = new Properties();

  public Samples() throws IOException {
    try (JarFile jar = new JarFile(directory.resolve("behest-samples.jar").toFile());
        InputStream list =
            jar.getInputStream(jar.getEntry("dev/behest/samples/samples.properties"))) {
      mainClasses.load(list);
    }
  }

  public boolean has(String name) {
    return mainClasses.containsKey(name);
  }

  List<Path> jars() throws IOException {
    return ClassPath.jarsIn(directory);
  }

  String mainClass(String name) {
    if (!has(name)) {
      throw new RefusedException(
          "There is no sample '%s'. There is: %s."
              .formatted(
                  name, String.join(", ", new TreeSet<>(mainClasses.stringPropertyNames()))));
    }
    return mainClasses.getProperty(name);
  }
}
