package dev.behest.protocol.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Server;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.registry.LocateRegistry;
import java.security.KeyStore;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("JdkObsolete") // Vector is only an example of a class that is not on the list.
class LinkTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir static Path directory;
  private static ClusterKey key;

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private volatile int version = Server.PROTOCOL_VERSION;
  private Listener listener;

  @BeforeAll
  static void makeKey() throws IOException {
    key = ClusterKey.readOrCreate(directory.resolve("key"));
  }

  @BeforeEach
  void listen() {
    Object server =
        Proxy.newProxyInstance(
            Server.class.getClassLoader(),
            new Class<?>[] {Server.class},
            (self, method, _) -> {
              if (method.getDeclaringClass() == Object.class) {
                return System.identityHashCode(self);
              }
              calls.add(method.getName());
              return method.getName().equals("protocolVersion") ? version : new Vector<>();
            });
    listener = new Listener((Server) server, LOOPBACK, 0, key);
  }

  @AfterEach
  void close() throws IOException {
    listener.close();
  }

  @Test
  void withoutTheKeyNothingIsCalled() throws Exception {
    Address address = listener.address();
    ClusterKey other = ClusterKey.readOrCreate(directory.resolve("other"));
    assertThatThrownBy(() -> Connection.open(address, other))
        .hasMessageContaining("is not the key of the server");

    // This one trusts the server, and has no key of its own to show.
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(key.file().toFile(), "behest".toCharArray()));
    SSLContext keyless = SSLContext.getInstance("TLSv1.3");
    keyless.init(null, trust.getTrustManagers(), null);
    assertThatThrownBy(() -> Connection.open(address, new ClusterKey(key.file(), keyless)))
        .hasMessageContaining(address.toString());

    assertThatThrownBy(() -> LocateRegistry.getRegistry(address.host(), address.port()).list())
        .isInstanceOf(IOException.class);
    assertThat(calls).isEmpty();
  }

  @Test
  void onlyListedClassesAreDeserializedInEitherDirection() {
    Server server = Connection.open(listener.address(), key);
    JobSpec job =
        new JobSpec(new JobId(1), "", new Vector<>(), null, null, null, DeviceChoice.AUTO, false);
    assertThatThrownBy(() -> server.submit(job, null)).hasStackTraceContaining("REJECTED");
    assertThat(calls).doesNotContain("submit");
    assertThatThrownBy(server::jobs).hasRootCauseInstanceOf(InvalidClassException.class);
    assertThat(calls).contains("jobs");
  }

  @Test
  void aProgramsOwnStreamsAreNotFiltered() throws Exception {
    Connection.open(listener.address(), key);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(new Vector<>(List.of("kept")));
    }
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(List.of("kept"));
  }

  @Test
  void everyCallGoesToTheAddressThatWasTyped() throws Exception {
    AtomicInteger forwarded = new AtomicInteger();
    Server server;
    List<Socket> sockets = new CopyOnWriteArrayList<>();
    try (ServerSocket front = new ServerSocket(0, 10, LOOPBACK)) {
      Thread.ofVirtual().start(() -> forward(front, sockets, forwarded));
      server = Connection.open(new Address("localhost", front.getLocalPort()), key);
      assertThat(server.protocolVersion()).isEqualTo(version);
    }
    for (Socket socket : sockets) {
      socket.close();
    }
    assertThat(forwarded).hasPositiveValue();
    assertThatThrownBy(server::protocolVersion).isInstanceOf(IOException.class);
  }

  @Test
  void anotherVersionIsNamed() {
    version = Server.PROTOCOL_VERSION + 1;
    assertThatThrownBy(() -> Connection.open(listener.address(), key))
        .hasMessageContaining("speaks protocol " + version);
  }

  @Test
  void aDamagedKeyFileIsNamed() throws IOException {
    Path file = Files.writeString(directory.resolve("damaged"), "not a key");
    assertThatThrownBy(() -> ClusterKey.read(file)).hasMessageContaining("Cannot use " + file);
  }

  @ParameterizedTest
  @CsvSource({"host:12, host, 12", "host, host, 7437", "[::1]:9, ::1, 9"})
  void readsAddresses(String text, String host, int port) {
    assertThat(Address.parse(text)).isEqualTo(new Address(host, port));
    assertThat(Address.parse(Address.parse(text).toString())).isEqualTo(new Address(host, port));
  }

  private void forward(ServerSocket front, List<Socket> sockets, AtomicInteger forwarded) {
    try {
      while (true) {
        Socket near = front.accept();
        Socket far = new Socket(LOOPBACK, listener.address().port());
        sockets.addAll(List.of(near, far));
        forwarded.incrementAndGet();
        Thread.ofVirtual().start(() -> copy(near, far));
        Thread.ofVirtual().start(() -> copy(far, near));
      }
    } catch (IOException e) {
      // The test has closed the port.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // The test has closed the connection.
    }
  }
}
