package dev.behest.benchmarks.drivers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCompute;
import org.apache.ignite.Ignition;
import org.apache.ignite.compute.ComputeJobContext;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.apache.ignite.resources.JobContextResource;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.jspecify.annotations.Nullable;

/** Apache Ignite. With the argument {@code worker} it is a server node with one compute thread. */
public final class IgniteDriver implements Driver {
  private static final String LOOPBACK = "127.0.0.1";

  /** Each job of a call carries a list of all the others, so one call for all fills the heap. */
  private static final int BATCH = 20;

  private static volatile double[] kept = {};

  private final IgniteCompute compute;

  /** Its own balancer may give both tasks of a step to one worker. */
  private final List<IgniteCompute> workers;

  private IgniteDriver(Ignite ignite) {
    compute = ignite.compute(ignite.cluster().forServers());
    workers =
        ignite.cluster().forServers().nodes().stream()
            .map(node -> ignite.compute(ignite.cluster().forNode(node)))
            .toList();
  }

  public static void main(String[] args) throws InterruptedException, IOException {
    boolean isDriver = args.length == 0;
    TcpDiscoveryVmIpFinder addresses =
        new TcpDiscoveryVmIpFinder().setAddresses(List.of(LOOPBACK + ":47500..47502"));
    TcpDiscoverySpi discovery = new TcpDiscoverySpi().setIpFinder(addresses).setReconnectDelay(100);
    Ignite ignite =
        Ignition.start(
            new IgniteConfiguration()
                .setLocalHost(LOOPBACK)
                .setDiscoverySpi(discovery)
                .setCommunicationSpi(new TcpCommunicationSpi())
                .setClientMode(isDriver)
                .setPublicThreadPoolSize(1));
    if (isDriver) {
      try (ignite) {
        while (ignite.cluster().forServers().nodes().size() < WORKERS) {
          Thread.sleep(10);
        }
        Driver.serve(new IgniteDriver(ignite));
      }
    }
  }

  private static Stream<IgniteCallable<Integer>> echoes(int count) {
    return IntStream.range(0, count).mapToObj(Echo::new);
  }

  @Override
  public long throughput(int count) {
    return echoes(count).map(compute::callAsync).toList().stream()
        .mapToLong(IgniteFuture::get)
        .sum();
  }

  @Override
  public long batched(int count) {
    return echoes(count)
        .gather(Gatherers.windowFixed(BATCH))
        .map(compute::callAsync)
        .toList()
        .stream()
        .flatMap(batch -> batch.get().stream())
        .mapToLong(Integer::longValue)
        .sum();
  }

  @Override
  public long trips(int count) {
    int value = 0;
    while (value < count) {
      value = workers.getFirst().call(new Echo(value + 1));
    }
    return value;
  }

  @Override
  public long fib(int n) {
    return compute.call(new Fib(n));
  }

  @Override
  public long stencil(int steps, int turns) {
    int left = 0;
    int right = 0;
    for (int step = 0; step < steps; step++) {
      Cell cell = new Cell(step, left, right, turns);
      IgniteFuture<Integer> first = workers.getFirst().callAsync(cell);
      right = workers.getLast().call(cell);
      left = first.get();
    }
    return (long) left + right;
  }

  /** The array is cached on each worker by hand. */
  @Override
  public long broadcast(double[] numbers) {
    compute.broadcast(
        given -> {
          kept = given;
          return true;
        },
        numbers);
    return IntStream.range(0, BROADCAST_TASKS)
        .mapToObj(task -> workers.get(task % WORKERS).callAsync(() -> Work.sum(kept)))
        .toList()
        .stream()
        .mapToLong(IgniteFuture::get)
        .sum();
  }

  @Override
  public Collection<Long> workerPids() {
    return compute.broadcast((IgniteCallable<Long>) Work::pid);
  }

  @SuppressWarnings("serial")
  private static final class Echo implements IgniteCallable<Integer> {
    private final int value;

    Echo(int value) {
      this.value = value;
    }

    @Override
    public Integer call() {
      return value;
    }
  }

  @SuppressWarnings("serial")
  private static final class Cell implements IgniteCallable<Integer> {
    private final int step;
    private final int left;
    private final int right;
    private final int turns;

    Cell(int step, int left, int right, int turns) {
      this.step = step;
      this.left = left;
      this.right = right;
      this.turns = turns;
    }

    @Override
    public Integer call() {
      return Work.cell(step, left, right, turns);
    }
  }

  /** A task that waited would keep its thread, so it is suspended and called a second time. */
  @SuppressWarnings("serial")
  private static final class Fib implements IgniteCallable<Long> {
    private final int n;
    private List<IgniteFuture<Long>> parts = List.of();
    @JobContextResource private @Nullable ComputeJobContext context;

    Fib(int n) {
      this.n = n;
    }

    @Override
    public Long call() {
      if (n < 2 || !parts.isEmpty()) {
        return n < 2 ? n : parts.getFirst().get() + parts.getLast().get();
      }
      IgniteCompute compute = Ignition.localIgnite().compute();
      parts = List.of(compute.callAsync(new Fib(n - 1)), compute.callAsync(new Fib(n - 2)));
      ComputeJobContext job = requireNonNull(context);
      AtomicInteger missing = new AtomicInteger(parts.size());
      job.holdcc();
      for (IgniteFuture<Long> part : parts) {
        part.listen(
            _ -> {
              if (missing.decrementAndGet() == 0) {
                job.callcc();
              }
            });
      }
      return 0L;
    }
  }
}
