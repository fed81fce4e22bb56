package dev.behest.admin.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.client.code.JobLoader;
import dev.behest.codegen.classes.StubNames;
import dev.behest.codegen.weave.Weaver;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JVM's verifier accepts what the weaver makes of bytecode that nobody wrote for it. */
class RealJarsTest {
  @ParameterizedTest
  @CsvSource({
    "org.h2.Driver, 3000",
    "com.google.gson.Gson, 200",
    "com.github.benmanes.caffeine.cache.Caffeine, 200",
    "org.assertj.core.api.Assertions, 1000",
    // Its class files are older than stack map frames, so its calls stay plain.
    "picocli.CommandLine, 0"
  })
  void everyWovenClassVerifies(Class<?> member, int leastRewritten, @TempDir Path directory)
      throws Exception {
    Path original = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    MarkedJar jar = MarkedJar.copy(original, directory);
    List<Path> path = List.of(jar.path());
    List<String> broken = new ArrayList<>();
    int verified = 0;
    try (JobLoader woven = new JobLoader(path, jar.procedureClasses(), null, _ -> {});
        URLClassLoader plain =
            new URLClassLoader(JobLoader.urls(path), ClassLoader.getPlatformClassLoader())) {
      for (String name : jar.classes()) {
        Optional<LinkageError> error = link(name, woven);
        if (error.isEmpty()) {
          verified++;
        } else if (error.get() instanceof VerifyError || link(name, plain).isEmpty()) {
          // Any other class needs an optional library, woven or not.
          broken.add(name + ": " + error.get());
        }
      }
      assertThat(broken).isEmpty();
      assertThat(verified).isGreaterThan(jar.classes().size() * 9 / 10);
      assertThat(woven.procedures()).hasSizeGreaterThan(100);
      assertThat(methodsMakingOrders(jar, woven)).isGreaterThanOrEqualTo(leastRewritten);
    }
  }

  private static Optional<LinkageError> link(String name, ClassLoader loader)
      throws ClassNotFoundException {
    try {
      // Reflection links a class, and so verifies it, but does not initialize it.
      var _ = Class.forName(name, false, loader).getDeclaredConstructors();
      return Optional.empty();
    } catch (LinkageError e) {
      return Optional.of(e);
    }
  }

  /** Weaves again, since a loader does not show what it defined. */
  private static long methodsMakingOrders(MarkedJar jar, JobLoader loader) throws IOException {
    Weaver weaver = new Weaver(loader.code(), _ -> {});
    Set<String> stubs =
        jar.procedureClasses().stream()
            .flatMap(owner -> StubNames.candidates(owner.replace('.', '/')).stream())
            .collect(Collectors.toSet());
    long count = 0;
    for (String name : jar.classes()) {
      try (InputStream in = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
        count +=
            MarkedJar.parse(weaver.weave(in.readAllBytes())).methods.stream()
                .filter(method -> MarkedJar.callsIn(method).anyMatch(c -> stubs.contains(c.owner)))
                .count();
      }
    }
    return count;
  }
}
