package dev.behest.benchmarks.programs;

import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCompute;
import org.apache.ignite.Ignition;
import org.apache.ignite.cluster.ClusterGroup;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;

/** Empty tasks on Apache Ignite. With no argument this is a one-thread worker, else the driver. */
public final class IgniteTasks {
  /** The two ordinary ways to run many tasks. The faster one counts. */
  public enum Style {
    ONE_CALL_EACH,
    ONE_CALL_A_BATCH
  }

  public static final int COUNT = 100_000;

  public static final List<String> JVM_OPTIONS =
      Stream.concat(
              Stream.of("-DIGNITE_UPDATE_NOTIFIER=false", "-Djava.net.preferIPv4Stack=true"),
              Stream.of(
                      "java.base/jdk.internal.access",
                      "java.base/jdk.internal.misc",
                      "java.base/sun.nio.ch",
                      "java.base/java.io",
                      "java.base/java.nio",
                      "java.base/java.net",
                      "java.base/java.util",
                      "java.base/java.util.concurrent",
                      "java.base/java.lang",
                      "java.base/java.lang.invoke",
                      "java.base/java.time",
                      "java.management/com.sun.jmx.mbeanserver",
                      "jdk.management/com.sun.management.internal")
                  .map(opened -> "--add-opens=" + opened + "=ALL-UNNAMED"))
          .toList();

  private static final String LOOPBACK = "127.0.0.1";

  /**
   * Each job of a call carries a list of all the others, so one call for all runs out of memory.
   */
  private static final int BATCH = 20;

  private static final int WORKERS = 2;

  private IgniteTasks() {}

  public static void main(String[] args) throws InterruptedException {
    boolean isDriver = args.length > 0;
    TcpDiscoveryVmIpFinder addresses =
        new TcpDiscoveryVmIpFinder().setAddresses(List.of(LOOPBACK + ":47500..47502"));
    IgniteConfiguration configuration =
        new IgniteConfiguration()
            .setLocalHost(LOOPBACK)
            .setDiscoverySpi(new TcpDiscoverySpi().setIpFinder(addresses))
            .setCommunicationSpi(new TcpCommunicationSpi())
            .setClientMode(isDriver)
            .setPublicThreadPoolSize(1);
    Ignite ignite = Ignition.start(configuration);
    if (isDriver) {
      try (ignite) {
        drive(ignite, Style.valueOf(args[0]));
      }
    }
  }

  private static void drive(Ignite ignite, Style style) throws InterruptedException {
    ClusterGroup workers = ignite.cluster().forServers();
    while (workers.nodes().size() < WORKERS) {
      Thread.sleep(100);
    }
    IgniteCompute compute = ignite.compute(workers);
    Rounds.time(
        () -> {
          List<Echo> tasks = IntStream.range(0, COUNT).mapToObj(Echo::new).toList();
          Stream<Integer> results =
              switch (style) {
                case ONE_CALL_EACH ->
                    tasks.stream().map(compute::callAsync).toList().stream().map(IgniteFuture::get);
                case ONE_CALL_A_BATCH ->
                    tasks.stream()
                        .gather(Gatherers.windowFixed(BATCH))
                        .map(compute::callAsync)
                        .toList()
                        .stream()
                        .flatMap(batch -> batch.get().stream());
              };
          return results.mapToLong(Integer::longValue).sum();
        });
  }

  private static final class Echo implements IgniteCallable<Integer> {
    private static final long serialVersionUID = 1;

    private final int value;

    Echo(int value) {
      this.value = value;
    }

    @Override
    public Integer call() {
      return value;
    }
  }
}
