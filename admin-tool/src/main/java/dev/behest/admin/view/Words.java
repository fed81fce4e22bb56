package dev.behest.admin.view;

import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How states, times and users' text are written for people. */
public final class Words {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** A user's text must not be able to move the cursor or break a row. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }

  public static @Nullable String time(long millis) {
    return millis == 0
        ? null
        : CLOCK.format(Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault()));
  }

  /** The time from {@code start} until {@code end}, or until now if it is still going on. */
  public static @Nullable String span(long start, long end, boolean hasEnded) {
    if (start == 0 || (hasEnded && end == 0)) {
      return null;
    }
    Duration took =
        Duration.ofMillis(Math.max(0, (hasEnded ? end : System.currentTimeMillis()) - start));
    if (took.toSeconds() == 0) {
      return took.toMillis() + " ms";
    }
    return took.toMinutes() == 0
        ? String.format(Locale.ROOT, "%.1f s", took.toMillis() / 1000.0)
        : String.format(
            Locale.ROOT,
            "%d:%02d:%02d",
            took.toHours(),
            took.toMinutesPart(),
            took.toSecondsPart());
  }

  public static @Nullable String span(Records.Job job) {
    return span(job.submitted(), job.ended(), job.state().hasEnded());
  }

  public static String orders(Records.Job job) {
    return String.format(Locale.ROOT, "%,d of %,d", job.ordersRun(), job.ordersMade());
  }

  public static String joined(Server.Client client) {
    return "%s has joined from %s. Slots: %d."
        .formatted(client.name(), client.address(), client.slots());
  }

  public static String commandLine(Records.Job job) {
    return (job.name() + " " + String.join(" ", job.arguments())).strip();
  }

  public static String progress(Records.Status status) {
    Records.Job job = status.job();
    long clients =
        status.counts().stream()
            .filter(count -> count.ran() > 0)
            .map(Records.Count::client)
            .distinct()
            .count();
    return "job %s  %s  %s  %s orders run, on %d client%s"
        .formatted(
            job.id(), of(job.state()), span(job), orders(job), clients, clients == 1 ? "" : "s");
  }
}
