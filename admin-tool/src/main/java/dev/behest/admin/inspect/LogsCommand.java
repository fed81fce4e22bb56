package dev.behest.admin.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code behest logs}. */
@Command(
    name = "logs",
    description =
        "Print what a job has printed, on any client, each part to the stream that it went to.")
public final class LogsCommand extends Inspection.OfJob {
  private static final Duration POLL = Duration.ofMillis(200);

  @Option(
      names = {"-f", "--follow"},
      description = "Go on until the job ends.")
  private boolean follow;

  private final JsonArray chunks = new JsonArray();

  LogsCommand() {}

  @Override
  int run(Stores stores) throws IOException, InterruptedException {
    ConsoleReader console = new ConsoleReader(json ? this::collect : Terminal::show);
    Stores.JobQuestion<Boolean> readAndSeeIfRunning =
        (store, id) -> {
          // Asked first, so that nothing printed just before the end is missed.
          boolean running = store instanceof Server && !status(store, id).job().state().hasEnded();
          console.read(store, id, 0);
          return running;
        };
    while (stores.askAbout(job, readAndSeeIfRunning) && follow) {
      Thread.sleep(POLL);
    }
    if (json) {
      Json.print(chunks);
    }
    return 0;
  }

  private void collect(Printed printed) {
    JsonObject chunk = Json.withId(chunks.size());
    chunk.addProperty("stream", printed.error() ? "err" : "out");
    chunk.addProperty("text", new String(printed.bytes(), UTF_8));
    chunks.add(chunk);
  }
}
