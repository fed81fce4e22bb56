package dev.behest.protocol.link;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a server listens. */
public record Address(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("(?:\\[([^\\]]+)]|([^\\s:/\\[\\]]+))(?::(\\d{1,5}))?");
  private static final int MAX_PORT = 65_535;

  /** Reads {@code HOST}, {@code HOST:PORT} or {@code [IPV6]:PORT}. */
  public static Address parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (parts.matches()) {
      int port = parts.group(3) == null ? Server.DEFAULT_PORT : Integer.parseInt(parts.group(3));
      if (port >= 1 && port <= MAX_PORT) {
        return new Address(parts.group(parts.group(1) != null ? 1 : 2), port);
      }
    }
    throw new RefusedException("'" + text + "' is not a server address. Write HOST:PORT.");
  }

  /** For a port to listen on, where 0 is any. */
  public static void checkPort(int port) {
    if (port < 0 || port > MAX_PORT) {
      throw new RefusedException("--port must be from 0 to %d, not %d.".formatted(MAX_PORT, port));
    }
  }

  /** Only for an address that is a number. */
  public boolean isLoopback() {
    return InetAddress.ofLiteral(host).isLoopbackAddress();
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
