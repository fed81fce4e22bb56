package dev.behest.admin.dashboard;

import dev.behest.admin.view.Words;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;

/** Jobs and clients in the form that Prometheus scrapes. */
final class Metrics {
  private Metrics() {}

  static String scrape(List<Records.Job> jobs, List<Server.Client> clients) {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    try {
      for (JobState state : JobState.values()) {
        long count = jobs.stream().filter(job -> job.state() == state).count();
        gauge("behest.jobs", "Jobs, by state", Tags.of("state", Words.of(state)), count, registry);
      }
      gauge("behest.clients", "Clients that are joined", Tags.empty(), clients.size(), registry);
      jobs.stream().filter(job -> !job.state().hasEnded()).forEach(job -> add(job, registry));
      clients.forEach(client -> add(client, registry));
      return registry.scrape();
    } finally {
      registry.close();
    }
  }

  private static void add(Records.Job job, MeterRegistry registry) {
    // Prometheus has a label "job" of its own.
    Tags tags = Tags.of("id", job.id().toString(), "program", job.name());
    counter(
        "behest.job.orders.made",
        "Orders that a running job has made",
        tags,
        job.ordersMade(),
        registry);
    counter(
        "behest.job.orders.run",
        "Orders of a running job that have run",
        tags,
        job.ordersRun(),
        registry);
  }

  private static void add(Server.Client client, MeterRegistry registry) {
    Tags tags = Tags.of("client", client.name(), "site", String.valueOf(client.traits().site()));
    gauge("behest.client.slots", "A client's slots", tags, client.slots(), registry);
    gauge(
        "behest.client.slots.busy",
        "Those that are running an order",
        tags,
        client.busySlots(),
        registry);
    gauge("behest.client.devices", "Its devices", tags, client.devices().size(), registry);
    counter("behest.client.orders.run", "Orders that it has run", tags, client.ran(), registry);
    String fetched = "behest.client.fetched.bytes";
    String meaning = "Large values that it has fetched";
    counter(
        fetched, meaning, tags.and("from", "clients"), client.traffic().fromClients(), registry);
    counter(fetched, meaning, tags.and("from", "server"), client.traffic().fromServer(), registry);
  }

  private static void gauge(
      String name, String meaning, Tags tags, long value, MeterRegistry registry) {
    Gauge.builder(name, () -> value).description(meaning).tags(tags).register(registry);
  }

  private static void counter(
      String name, String meaning, Tags tags, long value, MeterRegistry registry) {
    Counter.builder(name)
        .description(meaning)
        .tags(tags)
        .register(registry)
        .increment((double) value);
  }
}
