package dev.behest.admin.library;

import dev.behest.Behest;
import dev.behest.protocol.JobSpec;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What of the application's JVM its runtime takes on, so that a procedure finds the same there. */
final class Surroundings {
  private static final Pattern JVMS_OWN =
      Pattern.compile(
          "(java|javax|jdk|sun|os|user|file|path|line|native|stdin|stdout|stderr)\\..*");
  private static final Pattern OPTIONS_THAT_CARRY =
      Pattern.compile(
          "-Xm[sx].*|-Xss.*|-XX:MaxRAM.*|-[ed]a(:.*)?|--enable-preview|--add-(opens|exports|modules)=.*");
  private static final int FIXED_PARTS = 3;

  private Surroundings() {}

  static List<String> jvmOptions() {
    List<String> options = new ArrayList<>();
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(OPTIONS_THAT_CARRY.asMatchPredicate())
        .forEach(options::add);
    for (String name : List.of("java.library.path", "java.io.tmpdir", "file.encoding")) {
      options.add("-D" + name + "=" + System.getProperty(name));
    }
    options.add("-Dstdout.encoding=" + System.out.charset());
    return options;
  }

  /** These go by the pipe and not as options, since a property may hold a secret. */
  static Frame encode() {
    JobSpec.Defaults now = JobSpec.Defaults.ofThisJvm(Map.of());
    List<String> texts = new ArrayList<>(List.of(now.locale(), now.formatLocale(), now.timeZone()));
    for (String name : System.getProperties().stringPropertyNames()) {
      String value = System.getProperty(name);
      if (value != null && !JVMS_OWN.matcher(name).matches()) {
        texts.addAll(List.of(name, value));
      }
    }
    return Frame.ofTexts(Frame.Kind.SETTINGS, texts);
  }

  static JobSpec.Defaults decode(Frame frame) {
    Map<String, String> properties = new HashMap<>();
    for (int i = FIXED_PARTS; i < frame.parts().size(); i += 2) {
      properties.put(frame.text(i), frame.text(i + 1));
    }
    return new JobSpec.Defaults(properties, frame.text(0), frame.text(1), frame.text(2));
  }

  /** The application's class that is calling Behest. */
  static String caller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(name -> !isLibrary(name))
                    .findFirst())
        .orElseThrow();
  }

  static boolean isLibrary(String className) {
    return className.startsWith(Surroundings.class.getPackageName() + ".")
        || className.equals(Behest.class.getName());
  }

  /** The jars and directories that the loader reads, in the order that it searches them. */
  static String classPath(@Nullable ClassLoader loader) {
    List<String> entries = new ArrayList<>();
    for (ClassLoader next = loader; next != null; next = next.getParent()) {
      if (next.equals(ClassLoader.getSystemClassLoader())) {
        entries.addAll(
            0, List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
      } else if (next instanceof URLClassLoader listed) {
        entries.addAll(0, Stream.of(listed.getURLs()).map(Surroundings::fileOf).toList());
      }
    }
    return entries.stream()
        .map(entry -> entry.isEmpty() ? "." : entry)
        .filter(entry -> new File(entry).isDirectory() || isJar(new File(entry)))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static boolean isJar(File file) {
    return file.isFile() && file.getName().toLowerCase(Locale.ROOT).matches(".*\\.(jar|zip)");
  }

  private static String fileOf(URL url) {
    try {
      return new File(url.toURI()).getPath();
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new IllegalStateException(
          "Behest cannot send %s to its clients. Unpack the application into plain jars and directories."
              .formatted(url),
          e);
    }
  }
}
