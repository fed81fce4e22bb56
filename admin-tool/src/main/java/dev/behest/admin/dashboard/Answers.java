package dev.behest.admin.dashboard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.behest.admin.graph.Timeline;
import dev.behest.admin.view.Json;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers the page's questions, one at a time. */
final class Answers {
  private static final int MOST_JOBS = 100;
  private static final int JOBS_FOLLOWED = 3;

  private final Scene scene;
  private final Cache<JobId, Follower> followers =
      Caffeine.newBuilder().maximumSize(JOBS_FOLLOWED).build();

  Answers(Scene scene) {
    this.scene = scene;
  }

  /** Returns null if there is no such question. */
  synchronized @Nullable JsonElement to(String question, Map<String, String> query)
      throws IOException {
    return switch (question) {
      case "overview" -> overview();
      case "job" -> scene.ask(jobOf(query), this::job);
      case "log" -> Json.of("text", scene.ask(jobOf(query), follower(jobOf(query))::log));
      case "timeline" -> {
        Timeline timeline = viewOf(query).analysis.timeline();
        yield TimelineView.of(
            timeline, nanos(query, "from", 0), nanos(query, "to", timeline.length()));
      }
      case "tree" ->
          viewOf(query)
              .children(
                  query.get("order"), Integer.parseUnsignedInt(query.getOrDefault("skip", "0")));
      case "order" -> order(jobOf(query), query.getOrDefault("order", ""));
      default -> null;
    };
  }

  synchronized void cancel(Map<String, String> query) throws IOException {
    var _ =
        scene.ask(
            jobOf(query),
            (store, job) -> {
              if (!(store instanceof Server server)) {
                throw new RefusedException(
                    "No server has job " + job + ". Use 'behest cancel " + job + "'.");
              }
              server.cancel(job);
              return job;
            });
  }

  synchronized String metrics() throws IOException {
    return Metrics.scrape(scene.jobs(), scene.clients());
  }

  private JsonObject overview() throws IOException {
    List<Server.Client> clients = scene.clients();
    List<Records.Job> jobs =
        scene.jobs().stream()
            .sorted(
                Comparator.comparing((Records.Job job) -> job.state().hasEnded())
                    .thenComparingLong(job -> -job.submitted()))
            .limit(MOST_JOBS)
            .toList();
    return Json.of(
        "jobs",
        Json.array(jobs, job -> JobView.row(job, clients)),
        "clients",
        Json.array(clients, Json::client));
  }

  private JsonObject job(Records store, JobId id) throws IOException {
    Records.Status status = store.status(id);
    if (status == null) {
      throw new RefusedException("Job " + id + " has been purged.");
    }
    List<Server.Client> clients = store instanceof Server server ? server.clients() : List.of();
    Follower follower = follower(id);
    follower.update(store, status.job(), clients);
    JsonObject job = JobView.of(status.job(), follower.view(), store.failures(id), clients);
    job.addProperty("waitingFor", store instanceof Server server ? server.obstacle(id) : null);
    return job;
  }

  private JsonObject order(JobId job, String id) throws IOException {
    JobView view = follower(job).view();
    List<Records.OrderDetail> found = scene.ask(job, (store, _) -> store.findOrders(id));
    return JobView.order(
        view == null ? null : view.find(id), found.size() == 1 ? found.getFirst() : null);
  }

  private JobView viewOf(Map<String, String> query) throws IOException {
    Follower follower = follower(jobOf(query));
    if (follower.view() == null) {
      var _ = scene.ask(jobOf(query), this::job);
    }
    JobView view = follower.view();
    if (view == null) {
      throw new RefusedException("The job has no trace yet.");
    }
    return view;
  }

  private Follower follower(JobId job) {
    return followers.get(job, _ -> new Follower());
  }

  private static JobId jobOf(Map<String, String> query) {
    return JobId.parse(query.getOrDefault("job", ""));
  }

  private static long nanos(Map<String, String> query, String name, long otherwise) {
    String seconds = query.get(name);
    return seconds == null ? otherwise : (long) (1e9 * Double.parseDouble(seconds));
  }
}
