package dev.behest.benchmarks.drivers;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.cluster.Member;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.IExecutorService;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.IntFunction;

/** Hazelcast. With the argument {@code worker} it is a member with one executor thread. */
public final class HazelcastDriver implements Driver {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String EXECUTOR = "default";

  private static volatile double[] kept = {};

  private final IExecutorService executor;
  private final List<Member> members;

  private interface Task<T> extends Callable<T>, Serializable {}

  private HazelcastDriver(HazelcastInstance client) {
    executor = client.getExecutorService(EXECUTOR);
    members = List.copyOf(client.getCluster().getMembers());
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0) {
      Hazelcast.newHazelcastInstance(memberConfig());
      return;
    }
    ClientConfig config = new ClientConfig();
    config.getNetworkConfig().addAddress(LOOPBACK).getAutoDetectionConfig().setEnabled(false);
    config.getConnectionStrategyConfig().getConnectionRetryConfig().setInitialBackoffMillis(100);
    HazelcastInstance client = HazelcastClient.newHazelcastClient(config);
    while (client.getCluster().getMembers().size() < WORKERS) {
      Thread.sleep(10);
    }
    Driver.serve(new HazelcastDriver(client));
    client.shutdown();
  }

  private static Config memberConfig() {
    Config config = new Config().setProperty("hazelcast.phone.home.enabled", "false");
    config.setProperty("hazelcast.socket.bind.any", "false");
    config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface(LOOPBACK);
    JoinConfig join = config.getNetworkConfig().getJoin();
    join.getAutoDetectionConfig().setEnabled(false);
    join.getMulticastConfig().setEnabled(false);
    join.getTcpIpConfig().setEnabled(true).addMember(LOOPBACK);
    config.getExecutorConfig(EXECUTOR).setPoolSize(1);
    return config;
  }

  private long sumOf(int count, IntFunction<Callable<? extends Number>> task) throws Exception {
    List<Future<? extends Number>> futures = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      futures.add(executor.submitToMember(task.apply(i), members.get(i % WORKERS)));
    }
    long sum = 0;
    for (Future<? extends Number> future : futures) {
      sum += future.get().longValue();
    }
    return sum;
  }

  @Override
  public long throughput(int count) throws Exception {
    return sumOf(count, Echo::new);
  }

  @Override
  public long trips(int count) throws Exception {
    int value = 0;
    while (value < count) {
      value = executor.submitToMember(new Echo(value + 1), members.getFirst()).get();
    }
    return value;
  }

  @Override
  public long fib(int n) throws Exception {
    return executor.submit(new Fib(n)).get();
  }

  @Override
  public long stencil(int steps, int turns) throws Exception {
    int left = 0;
    int right = 0;
    for (int step = 0; step < steps; step++) {
      Cell cell = new Cell(step, left, right, turns);
      Future<Integer> first = executor.submitToMember(cell, members.getFirst());
      right = executor.submitToMember(cell, members.getLast()).get();
      left = first.get();
    }
    return (long) left + right;
  }

  /** The array is cached on each member by hand. */
  @Override
  public long broadcast(double[] numbers) throws Exception {
    Task<Integer> keep =
        () -> {
          kept = numbers;
          return 0;
        };
    for (Future<Integer> sent : executor.submitToAllMembers(keep).values()) {
      sent.get();
    }
    return sumOf(BROADCAST_TASKS, _ -> (Task<Long>) () -> Work.sum(kept));
  }

  @Override
  public Collection<Long> workerPids() throws Exception {
    List<Long> pids = new ArrayList<>();
    for (Future<Long> pid : executor.submitToAllMembers((Task<Long>) Work::pid).values()) {
      pids.add(pid.get());
    }
    return pids;
  }

  private record Echo(int value) implements Task<Integer> {
    @Override
    public Integer call() {
      return value;
    }
  }

  private record Cell(int step, int left, int right, int turns) implements Task<Integer> {
    @Override
    public Integer call() {
      return Work.cell(step, left, right, turns);
    }
  }

  private record Fib(int n) implements Task<Long> {
    @Override
    public Long call() throws ExecutionException, InterruptedException {
      if (n < 2) {
        return (long) n;
      }
      IExecutorService executor =
          Hazelcast.getAllHazelcastInstances().iterator().next().getExecutorService(EXECUTOR);
      Future<Long> first = executor.submit(new Fib(n - 1));
      return executor.submit(new Fib(n - 2)).get() + first.get();
    }
  }
}
