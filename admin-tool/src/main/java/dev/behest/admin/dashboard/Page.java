package dev.behest.admin.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.behest.admin.graph.Vertex;
import dev.behest.admin.report.Analysis;
import dev.behest.admin.view.Json;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Records;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.rmi.RemoteException;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** Puts the page together as one document, with its libraries in it, so that it works offline. */
public final class Page {
  private static final List<String> SCRIPTS =
      List.of(
          "echarts/echarts.min.js",
          "viz/viz.js",
          "viz/lite.render.js",
          "parts.js",
          "charts.js",
          "job.js",
          "main.js");

  /** A file holds this much of the call tree. */
  private static final int MOST_ORDERS_IN_FILE = 2000;

  private Page() {}

  /** The page that asks its server. */
  static String live() {
    return assemble(JsonNull.INSTANCE, "'self'");
  }

  /** The page of one job, which holds the answers to all that it would ask. */
  public static String ofReport(Analysis analysis, Records store) throws RemoteException {
    JobView view = new JobView(analysis);
    JsonObject answers =
        Json.of(
            "job", JobView.of(analysis.job(), view, store.failures(analysis.job().id()), List.of()),
            "timeline", TimelineView.of(analysis.timeline(), 0, analysis.timeline().length()),
            "tree", view.children(null, 0));
    Deque<Vertex> todo = new ArrayDeque<>(List.of(analysis.graph().main()));
    for (int count = 0; count < MOST_ORDERS_IN_FILE && !todo.isEmpty(); count++) {
      Vertex order = todo.remove();
      answers.add("order " + order.id, JobView.order(order, null));
      answers.add("tree " + order.id, view.children(order.id.toString(), 0));
      JobView.longestChildren(order, 0).forEach(todo::add);
    }
    return assemble(answers, "'none'");
  }

  /** Only these scripts may run, so a slip with a user's text still could not. */
  private static String assemble(JsonElement answers, String mayConnectTo) {
    List<String> scripts = SCRIPTS.stream().map(Page::read).toList();
    String policy =
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; connect-src %s; script-src %s"
            .formatted(
                mayConnectTo, scripts.stream().map(Page::hashOf).collect(Collectors.joining(" ")));
    // Gson escapes whatever could end the element.
    String data = new GsonBuilder().serializeNulls().create().toJson(answers);
    return read("page.html")
        .formatted(
            policy,
            read("page.css"),
            data,
            scripts.stream()
                .map(script -> "<script>" + script + "</script>")
                .collect(Collectors.joining("\n")));
  }

  private static String hashOf(String script) {
    return "'sha256-"
        + Base64.getEncoder().encodeToString(DataId.newDigest().digest(script.getBytes(UTF_8)))
        + "'";
  }

  /** A browser hashes a script with its line ends made the same. */
  private static String read(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
