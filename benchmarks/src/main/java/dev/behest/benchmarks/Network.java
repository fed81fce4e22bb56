package dev.behest.benchmarks;

import java.io.IOException;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Machines and switches made of network namespaces, with links of limited bandwidth. It needs
 * iproute2, and the namespace of its own that {@code benchmarks/run} gives this process.
 */
final class Network implements AutoCloseable {
  /** For a link that is as fast as the kernel can make it. */
  static final int UNLIMITED = 0;

  static final String CORE = "core";

  /** One namespace, which lasts as long as its keeper. */
  record Machine(Process keeper, String address) {
    List<String> run(List<String> command) {
      return Stream.concat(
              Stream.of("nsenter", "--net", "--target", "" + keeper.pid()), command.stream())
          .toList();
    }
  }

  private final List<Process> keepers = new ArrayList<>();
  private final List<String> devices = new ArrayList<>();

  Network() throws IOException, InterruptedException {
    if (NetworkInterface.networkInterfaces().anyMatch(it -> !it.getName().equals("lo"))) {
      throw new IllegalStateException(
          "The data benchmarks need a network namespace, from 'unshare --net --map-root-user'.");
    }
    addSwitch(CORE);
    shell("ip address add 10.0.0.254/24 dev " + CORE);
  }

  /** A switch behind one link to the core. */
  String site(int megabytesASecond) throws IOException, InterruptedException {
    String name = "site" + devices.size();
    addSwitch(name);
    shell("ip link set " + link(CORE, megabytesASecond) + " master " + name);
    return name;
  }

  Machine machine(String atSwitch, int megabytesASecond) throws IOException, InterruptedException {
    Process keeper = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo && exec cat").start();
    keepers.add(keeper);
    keeper.inputReader().readLine();
    Machine machine = new Machine(keeper, "10.0.0." + keepers.size());
    String end = link(atSwitch, megabytesASecond);
    String inside = "nsenter --net --target " + keeper.pid() + " ";
    shell("ip link set %s netns %d".formatted(end, keeper.pid()));
    shell(inside + "ip address add " + machine.address + "/24 dev " + end);
    shell(inside + "ip link set lo up && " + inside + "ip link set " + end + " up");
    shell(limit(inside, end, megabytesASecond));
    return machine;
  }

  @Override
  public void close() throws IOException {
    try {
      for (String device : devices) {
        shell("ip link delete " + device);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    keepers.forEach(Process::destroy);
  }

  private void addSwitch(String name) throws IOException, InterruptedException {
    shell("ip link add name %s up type bridge".formatted(name));
    devices.add(name);
  }

  /** Returns its free end. Large frames keep headers from counting against the limit. */
  private String link(String atSwitch, int megabytesASecond)
      throws IOException, InterruptedException {
    String near = "near" + devices.size();
    String far = "far" + devices.size();
    shell("ip link add name %s mtu 9000 type veth peer name %s mtu 9000".formatted(near, far));
    devices.add(near);
    shell("ip link set %s master %s up && ip link set %s up".formatted(near, atSwitch, far));
    shell(limit("", near, megabytesASecond) + " && " + limit("", far, megabytesASecond));
    return far;
  }

  private static String limit(String prefix, String device, int megabytesASecond) {
    return megabytesASecond == UNLIMITED
        ? "true"
        : "%stc qdisc replace dev %s root tbf rate %dmbit burst 256k latency 1s"
            .formatted(prefix, device, 8 * megabytesASecond);
  }

  private static void shell(String command) throws IOException, InterruptedException {
    if (new ProcessBuilder("sh", "-c", command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed");
    }
  }
}
