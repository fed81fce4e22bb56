package dev.behest.commands;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A server in the shell's home, and a connection that sees its clients without delay. */
record WatchedServer(Shell shell, String address, Server server) {
  interface Blow {
    void strike(Server.Client victim, ProcessHandle worker) throws Exception;
  }

  static WatchedServer start(Shell shell) throws IOException {
    shell.startServer("0");
    return at(shell, shell.serverAddress());
  }

  static WatchedServer at(Shell shell, String address) {
    ClusterKey key = ClusterKey.read(shell.home().resolve("behest.key"));
    return new WatchedServer(shell, address, Connection.open(Address.parse(address), key));
  }

  List<Server.Client> clients() throws RemoteException {
    return server.clients().stream()
        .filter(client -> client.slots() > 0 && client.ready())
        .toList();
  }

  List<Server.Client> awaitClients(int count) throws RemoteException {
    Shell.eventually(() -> clients().size() == count);
    return clients();
  }

  /** The victim is frozen while it holds an order, so the job cannot end before the blow. */
  void runMainJobThrough(Blow blow) throws Exception {
    Shell.Started run =
        shell.start("sample", "--server", address, "features", "--columns", "25", "--json");
    Server.Client victim = freezeBusyClient(run);
    assertThat(run.process().isAlive()).isTrue();
    blow.strike(victim, ProcessHandle.of(victim.pid()).orElseThrow());
    MainJobIT.assertReference(run.output(), 25);
    Shell.eventually(() -> clients().stream().noneMatch(client -> client.pid() == victim.pid()));
  }

  private Server.Client freezeBusyClient(Shell.Started run) throws Exception {
    while (true) {
      assertThat(run.process().isAlive()).as(run.printed()).isTrue();
      for (Server.Client client : clients()) {
        if (client.ran() > 0 && client.assigned() > 0) {
          ProcessHandle worker = ProcessHandle.of(client.pid()).orElseThrow();
          Shell.signal("STOP", worker);
          if (clients().stream().anyMatch(it -> it.pid() == client.pid() && it.assigned() > 0)) {
            return client;
          }
          Shell.signal("CONT", worker);
        }
      }
      Thread.sleep(10);
    }
  }

  /** Looks at every command line, and at every file below the directories but the key's own. */
  void assertKeyIsNowhere(Path... directories) throws IOException {
    byte[] key = Files.readAllBytes(shell.home().resolve("behest.key"));
    // This stretch of the file is the private key, and starts where a group of Base64 does.
    byte[] part = Arrays.copyOfRange(key, 201, 249);
    String[] forms = {
      new String(part, ISO_8859_1),
      Base64.getEncoder().encodeToString(part),
      HexFormat.of().formatHex(part)
    };
    ProcessHandle.allProcesses()
        .forEach(it -> assertThat(it.info().commandLine().orElse("")).doesNotContain(forms));
    for (Path directory : directories) {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file :
            files
                .filter(it -> it.toFile().length() < 1 << 20 && Files.isRegularFile(it))
                .toList()) {
          boolean hasKey =
              Stream.of(forms).anyMatch(new String(Files.readAllBytes(file), ISO_8859_1)::contains);
          assertThat(hasKey).as(file.toString()).isEqualTo(file.endsWith("behest.key"));
        }
      }
    }
  }
}
