package dev.behest.commands;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One forwarded port on loopback, whose connections a test can cut. */
final class ChaosProxy implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();

  /** Zero while it is cut. */
  private volatile int target;

  ChaosProxy() throws IOException {
    Thread.ofPlatform().daemon().start(this::accept);
  }

  String address() {
    return LOOPBACK.getHostAddress() + ":" + listener.getLocalPort();
  }

  void forwardTo(int port) {
    target = port;
  }

  void cut() throws IOException {
    target = 0;
    for (Socket socket : open) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }

  private void accept() {
    try {
      while (true) {
        Socket caller = listener.accept();
        Thread.ofPlatform().daemon().start(() -> forward(caller));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void forward(Socket caller) {
    int port = target;
    try (caller;
        Socket server = port == 0 ? null : new Socket(LOOPBACK, port)) {
      if (server != null) {
        Thread.ofPlatform().daemon().start(() -> copy(server, caller));
        copy(caller, server);
      }
    } catch (IOException down) {
      // The caller sees its connection close, as it would with no server.
    }
  }

  private void copy(Socket from, Socket to) {
    open.add(from);
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException cut) {
      // Either end may go at any moment.
    } finally {
      open.remove(from);
    }
  }
}
