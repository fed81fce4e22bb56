package dev.behest.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.behest.benchmarks.drivers.BehestDriver;
import dev.behest.benchmarks.drivers.Driver;
import dev.behest.benchmarks.drivers.HazelcastDriver;
import dev.behest.benchmarks.drivers.IgniteDriver;
import dev.behest.benchmarks.drivers.SparkDriver;
import java.io.File;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.jspecify.annotations.Nullable;

/** A runtime, and how to start its driver and two workers. */
enum Peer {
  BEHEST,
  IGNITE,
  HAZELCAST,
  SPARK,
  RAY,
  DASK;

  /** What Ignite and Hazelcast ask for, between them. */
  private static final String OPENED =
      "java.base/jdk.internal.access java.base/jdk.internal.misc java.base/jdk.internal.ref"
          + " java.base/sun.nio.ch java.base/java.io java.base/java.nio java.base/java.net"
          + " java.base/java.util java.base/java.util.concurrent java.base/java.lang"
          + " java.base/java.lang.invoke java.base/java.time java.management/sun.management"
          + " java.management/com.sun.jmx.mbeanserver jdk.management/com.sun.management.internal";

  String title() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }

  /** Null if it is not installed. Ray counts as missing where it could reach other machines. */
  @Nullable String version(Launcher launcher) throws IOException, InterruptedException {
    return switch (this) {
      case BEHEST -> "";
      case IGNITE -> ResourceBundle.getBundle("ignite").getString("ignite.version");
      case HAZELCAST -> com.hazelcast.instance.BuildInfoProvider.getBuildInfo().getVersion();
      case SPARK -> org.apache.spark.package$.MODULE$.SPARK_VERSION();
      case RAY -> hasOnlyLoopback() ? pythonVersionOf("ray", launcher) : null;
      case DASK -> pythonVersionOf("distributed", launcher);
    };
  }

  /** Returns the driver. The launcher stops it and the rest. */
  Process start(Launcher launcher) throws IOException, InterruptedException {
    return switch (this) {
      case BEHEST -> launcher.openOnCluster(Driver.WORKERS, BehestDriver.class);
      case IGNITE -> startGrid(launcher, IgniteDriver.class, "ignite-.*|cache-api.*");
      case HAZELCAST -> startGrid(launcher, HazelcastDriver.class, "hazelcast.*");
      case SPARK -> startSpark(launcher);
      case RAY, DASK -> {
        String script = name().toLowerCase(Locale.ROOT) + "_driver.py";
        yield launcher.open(
            List.of(python(), launcher.file("benchmarks/src/main/python/" + script).toString()),
            Map.of(
                "RAY_USAGE_STATS_ENABLED", "0",
                "PYTHONDONTWRITEBYTECODE", "1",
                "TMPDIR", launcher.home().toString()));
      }
    };
  }

  private static Process startGrid(Launcher launcher, Class<?> main, String jars)
      throws IOException {
    List<String> options = new ArrayList<>();
    Stream.of(OPENED.split(" ")).forEach(it -> options.add("--add-opens=" + it + "=ALL-UNNAMED"));
    options.addAll(
        List.of(
            "-DIGNITE_UPDATE_NOTIFIER=false",
            "-DIGNITE_HOME=" + launcher.home(),
            "-Djava.net.preferIPv4Stack=true"));
    List<String> driver = Launcher.javaCommand(options, classPathOf(jars), main);
    for (int i = 0; i < Driver.WORKERS; i++) {
      launcher.start(Stream.concat(driver.stream(), Stream.of("worker")).toList());
    }
    return launcher.open(driver, Map.of());
  }

  private static Process startSpark(Launcher launcher) throws IOException {
    Path home = Files.createTempDirectory(launcher.home(), "spark");
    Files.createSymbolicLink(home.resolve("jars"), launcher.file("benchmarks/target/dependency"));
    return launcher.open(
        Launcher.javaCommand(
            List.of(JavaModuleOptions.defaultModuleOptionArray()),
            classPathOf("(?!ignite|hazelcast|aparapi).*"),
            SparkDriver.class),
        Map.of(
            "SPARK_HOME", home.toString(),
            "SPARK_SCALA_VERSION", "2.13",
            "SPARK_LOCAL_IP", "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME", "localhost"));
  }

  /** Other peers' jars would slow its start. */
  private static String classPathOf(String jars) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> new File(jar).getName().matches("behest-benchmarks.*|" + jars))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String python() {
    return requireNonNull(System.getProperty("python"), "benchmarks/run names the interpreter");
  }

  private static @Nullable String pythonVersionOf(String module, Launcher launcher)
      throws InterruptedException {
    try {
      return launcher.outputOf(
          List.of(python(), "-c", "import numpy, %1$s; print(%1$s.__version__)".formatted(module)));
    } catch (IOException | IllegalStateException missing) {
      return null;
    }
  }

  /** Ray probes cloud metadata addresses whatever it is told. */
  private static boolean hasOnlyLoopback() throws IOException {
    for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
      if (each.isUp() && !each.isLoopback()) {
        return false;
      }
    }
    return true;
  }
}
