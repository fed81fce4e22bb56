package dev.behest.admin.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonElement;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/**
 * Serves the page on loopback. Other users of the machine can reach that, and so can any site in
 * the user's browser, so every request must have the token. It is never put in a cookie, which
 * would go to every port.
 */
public final class Dashboard implements AutoCloseable {
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String API = "/api/";
  private static final int THREADS = 4;

  private record Reply(int status, String type, String body) {}

  private final Answers answers;
  private final String token;
  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS, Thread.ofPlatform().name("behest-dashboard").daemon().factory());

  /** Port 0 takes any free port. */
  public Dashboard(Scene scene, int port, String token) throws IOException {
    this.answers = new Answers(scene);
    this.token = token;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (BindException e) {
      throw new RefusedException(
          "Cannot listen on port %d (%s). Choose another --port.".formatted(port, e.getMessage()));
    }
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public static String newToken() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  public String link() {
    InetSocketAddress address = server.getAddress();
    return "http://%s/?token=%s"
        .formatted(
            new Address(address.getAddress().getHostAddress(), address.getPort()),
            URLEncoder.encode(token, UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      try {
        reply = replyTo(exchange);
      } catch (IllegalArgumentException e) {
        reply =
            new Reply(400, TEXT, "That is not a question of the dashboard's: " + e.getMessage());
      } catch (RefusedException | IOException e) {
        reply = new Reply(503, TEXT, String.valueOf(e.getMessage()));
      }
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type);
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("X-Frame-Options", "DENY");
      headers.set("Referrer-Policy", "no-referrer");
      byte[] body = reply.body.getBytes(UTF_8);
      exchange.sendResponseHeaders(reply.status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Reply replyTo(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Map<String, String> query = queryOf(exchange.getRequestURI());
    String header = exchange.getRequestHeaders().getFirst("Authorization");
    String offered =
        header != null ? header.replaceFirst("^Bearer ", "") : query.getOrDefault("token", "");
    boolean isCancel = path.equals(API + "cancel");
    if (!MessageDigest.isEqual(offered.getBytes(UTF_8), token.getBytes(UTF_8))) {
      return new Reply(403, TEXT, "Open the link that 'behest dashboard' printed, with its token.");
    } else if (!exchange.getRequestMethod().equals(isCancel ? "POST" : "GET")) {
      return new Reply(405, TEXT, "Only cancelling takes POST, and all else GET.");
    } else if (isCancel) {
      answers.cancel(query);
      return new Reply(200, "application/json", "{}");
    } else if (path.equals("/")) {
      return new Reply(200, "text/html; charset=utf-8", Page.live());
    } else if (path.equals("/metrics")) {
      return new Reply(200, "text/plain; version=0.0.4; charset=utf-8", answers.metrics());
    }
    JsonElement answer =
        path.startsWith(API) ? answers.to(path.substring(API.length()), query) : null;
    return answer == null
        ? new Reply(404, TEXT, "There is no such page.")
        : new Reply(200, "application/json", answer.toString());
  }

  private static Map<String, String> queryOf(URI uri) {
    return Arrays.stream(requireNonNullElse(uri.getRawQuery(), "").split("&", -1))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> pair.length == 2)
        .collect(
            Collectors.toMap(
                pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8), (first, _) -> first));
  }
}
