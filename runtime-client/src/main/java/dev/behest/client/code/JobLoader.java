package dev.behest.client.code;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.classes.StubNames;
import dev.behest.codegen.rules.Proofs;
import dev.behest.codegen.weave.Weaver;
import dev.behest.hook.ApiLoader;
import dev.behest.hook.Index;
import dev.behest.hook.Procedure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads and weaves the classes of one job. They see the JDK and Behest's api, and none of Behest's
 * libraries. It is never closed: its jars go when the last of its classes does.
 */
public class JobLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final List<String> procedureClasses;
  private final List<Path> jars;
  private final JobCode code;
  private final Weaver weaver;
  private final Proofs proofs;

  @SuppressWarnings("this-escape") // Only resources are read through it, and they need no field.
  public JobLoader(
      List<Path> jars,
      List<String> procedureClasses,
      @Nullable String mainClass,
      Consumer<String> notes)
      throws IOException {
    super(urls(jars), ApiLoader.INSTANCE);
    this.procedureClasses = procedureClasses;
    this.jars = jars;
    this.code = new JobCode(this, jars, procedureClasses, mainClass);
    this.weaver = new Weaver(code, notes);
    this.proofs = new Proofs(code.classes(), jars, code.procedures().declared());
  }

  public JobCode code() {
    return code;
  }

  /**
   * Stands for all in the jars that is not a class of the program's own: libraries and resources.
   */
  public List<String> checksumsOfTheRest() {
    List<String> sums = new ArrayList<>();
    for (Path path : jars) {
      try (ZipFile jar = new ZipFile(path.toFile())) {
        jar.stream()
            .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("META-INF/maven/"))
            .filter(entry -> !code.own().contains(entry.getName().replaceFirst("\\.class$", "")))
            .forEach(entry -> sums.add(entry.getName() + entry.getSize() + ":" + entry.getCrc()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return sums;
  }

  @Override
  protected @Nullable String findLibrary(String name) {
    return NativeLibraries.find(name, this);
  }

  public Proofs proofs() {
    return proofs;
  }

  public static URL[] urls(List<Path> jars) {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      try {
        urls.add(jar.toUri().toURL());
      } catch (MalformedURLException e) {
        throw new UncheckedIOException(e);
      }
    }
    return urls.toArray(URL[]::new);
  }

  /** Reads the generated indexes. Loads the procedures' classes too, but initializes none. */
  public List<Procedure> procedures() throws ReflectiveOperationException {
    List<Procedure> procedures = new ArrayList<>();
    for (String owner : procedureClasses) {
      loadClass(owner);
      for (String name : StubNames.candidates(owner)) {
        Class<?> stubs = findResource(fileOf(name)) == null ? Object.class : loadClass(name);
        if (Index.class.isAssignableFrom(stubs)) {
          procedures.addAll(((Index) stubs.getConstructor().newInstance()).procedures());
        }
      }
    }
    return procedures;
  }

  /** Bypasses the JVM's cache of open jars, which would keep every job's files open for good. */
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    URL resource = getResource(name);
    try {
      return resource == null ? null : uncached(resource).getInputStream();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    URL resource = findResource(fileOf(name));
    if (resource == null) {
      throw new ClassNotFoundException(name);
    }
    try {
      JarURLConnection jar = (JarURLConnection) uncached(resource);
      try (InputStream in = jar.getInputStream()) {
        byte[] woven = weaver.weave(in.readAllBytes());
        definePackageOf(name, jar);
        CodeSource source = new CodeSource(jar.getJarFileURL(), (CodeSigner[]) null);
        return defineClass(name, woven, 0, woven.length, source);
      }
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Gives the package its manifest's title and version. */
  private synchronized void definePackageOf(String className, JarURLConnection jar)
      throws IOException {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    if (!name.isEmpty() && getDefinedPackage(name) == null) {
      Manifest manifest = jar.getManifest();
      definePackage(name, manifest == null ? new Manifest() : manifest, jar.getJarFileURL());
    }
  }

  private static URLConnection uncached(URL resource) throws IOException {
    URLConnection connection = resource.openConnection();
    connection.setUseCaches(false);
    return connection;
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }
}
