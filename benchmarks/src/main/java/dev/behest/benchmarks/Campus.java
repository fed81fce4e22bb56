package dev.behest.benchmarks;

import dev.behest.benchmarks.programs.Packages;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A server and one-slot clients on a {@link Network}. Jobs run on the server's machine. */
final class Campus implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int PORT = 7438;

  final Network network = new Network();
  private final Launcher launcher;
  private final Network.Machine front;
  private final String address;
  private final Server server;
  private int clients;

  Campus(Launcher launcher, int serverLink, String... options)
      throws IOException, InterruptedException {
    this.launcher = launcher;
    front = network.machine(Network.CORE, serverLink);
    address = front.address() + ":" + PORT;
    List<String> command =
        launcher.behest("server", "--bind", front.address(), "--port", "" + PORT);
    command.addAll(List.of(options));
    if (launcher.open(front.run(command), Map.of()).inputReader().readLine() == null) {
      throw new IllegalStateException("The server did not start:\n" + launcher.errors());
    }
    server = Connection.open(Address.parse(address), ClusterKey.read(launcher.keyFile()));
  }

  /** Its timed waits take {@code slowness} times as long. */
  void addClient(String atSwitch, int link, int slowness) throws IOException, InterruptedException {
    List<String> command = launcher.behest("client", "--server", address, "--slots", "1");
    command.addAll(atSwitch.equals(Network.CORE) ? List.of() : List.of("--site", atSwitch));
    launcher.open(
        network.machine(atSwitch, link).run(command), Map.of(Packages.SLOWNESS, "" + slowness));
    for (clients++; server.clients().stream().filter(Server.Client::ready).count() < clients; ) {
      Thread.sleep(POLL);
    }
  }

  /** Gives each file to one client, and as many to each. */
  void scatter(List<Path> files) throws IOException, InterruptedException {
    List<String> put = launcher.behest("data", "put", "--server", address);
    files.forEach(file -> put.add(file.toString()));
    List<String> ids = new ArrayList<>(launcher.outputOf(front.run(put)).lines().toList());
    Collections.shuffle(ids, new Random(1));
    List<Server.Client> all = server.clients();
    for (int i = 0; i < ids.size(); i++) {
      server.replicate(
          all.get(i % all.size()).name(),
          null,
          new Payload.Stored(new DataId(ids.get(i)), Files.size(files.getFirst())));
    }
    while (server.copies().size() < ids.size()) {
      Thread.sleep(POLL);
    }
  }

  /** Returns the figures on the last line of the program's output. */
  double[] run(Class<?> main, String... arguments) throws IOException, InterruptedException {
    return run(List.of(), main, arguments);
  }

  double[] run(List<String> options, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        launcher.runCommand(
            Stream.concat(Stream.of("--server", address), options.stream()).toList(), main);
    command.addAll(List.of(arguments));
    return Launcher.figuresOf(launcher.outputOf(front.run(command)));
  }

  long bytesFetched() throws IOException {
    return server.clients().stream()
        .mapToLong(it -> it.traffic().fromClients() + it.traffic().fromServer())
        .sum();
  }

  @Override
  public void close() throws IOException {
    try (network) {
      for (Shelved item : server.shelf(null)) {
        server.unshelve(item.place().space());
      }
      launcher.stopAll();
    }
  }
}
