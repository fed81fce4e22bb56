package dev.behest.client.process;

import static java.util.Objects.requireNonNull;

import dev.behest.client.orders.JobConsole;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a worker's JVM look to a job as the one that it was started from does. */
public final class JvmSettings {
  private enum Default {
    LOCALE,
    FORMAT_LOCALE,
    TIME_ZONE
  }

  /** What a job's code has made of a setting that it was given. Null is no value. */
  private record Change(@Nullable Object given, @Nullable Object made) {}

  /** Static initializers run once, so what they set must be there whenever their job is. */
  private final Map<JobId, Map<Object, Change>> changes = new HashMap<>();

  /** The jobs that have run here since the settings were last applied. */
  private final Set<JobId> present = new HashSet<>();

  private @Nullable Map<Object, Object> ownProperties;
  private JobSpec.@Nullable Settings adopted;

  /** By property name or {@link Default}. */
  private Map<Object, Object> given = Map.of();

  public JvmSettings() {}

  /** This JVM's settings, with the properties that the user gave. */
  public static JobSpec.Settings current(Map<String, String> properties) {
    JobSpec.Defaults now = JobSpec.Defaults.ofThisJvm(properties);
    return new JobSpec.Settings(
        now.properties(),
        now.locale(),
        now.formatLocale(),
        now.timeZone(),
        System.out.charset().name());
  }

  /** {@code afresh} also undoes whatever other jobs have changed by themselves. */
  @SuppressWarnings("ReferenceEquality") // Spares nearly every order the comparison.
  public void adopt(JobId job, JobSpec.Settings settings, boolean afresh) {
    if (afresh || (settings != adopted && !settings.equals(adopted))) {
      keepChanges();
      given = valuesOf(settings);
      present.add(job);
      apply(withChangesOf(job, given));
      JobConsole.install(Charset.forName(settings.consoleCharset()));
    } else if (present.add(job) && changes.containsKey(job)) {
      apply(withChangesOf(job, now()));
    }
    adopted = settings;
  }

  public void forget(JobId job) {
    present.remove(job);
    changes.remove(job);
  }

  private void keepChanges() {
    Map<Object, Object> now = now();
    Map<Object, Change> made = new HashMap<>();
    Stream.concat(given.keySet().stream(), now.keySet().stream())
        .filter(key -> !Objects.equals(given.get(key), now.get(key)))
        .forEach(key -> made.put(key, new Change(given.get(key), now.get(key))));
    present.forEach(job -> changes.put(job, made));
    present.clear();
  }

  /** A change lapses once the job's {@code main} has given that setting another value. */
  private Map<Object, Object> withChangesOf(JobId job, Map<Object, Object> base) {
    Map<Object, Object> values = new HashMap<>(base);
    changes
        .getOrDefault(job, Map.of())
        .forEach(
            (key, change) -> {
              if (Objects.equals(change.given(), given.get(key))) {
                values.compute(key, (_, _) -> change.made());
              }
            });
    return values;
  }

  private Map<Object, Object> valuesOf(JobSpec.Settings settings) {
    ownProperties = ownProperties == null ? Map.copyOf(System.getProperties()) : ownProperties;
    Map<Object, Object> values = new HashMap<>(ownProperties);
    values.putAll(settings.properties());
    values.put(Default.LOCALE, Locale.forLanguageTag(settings.locale()));
    values.put(Default.FORMAT_LOCALE, Locale.forLanguageTag(settings.formatLocale()));
    values.put(Default.TIME_ZONE, TimeZone.getTimeZone(settings.timeZone()));
    return values;
  }

  private static Map<Object, Object> now() {
    Map<Object, Object> values = new HashMap<>(System.getProperties());
    values.put(Default.LOCALE, Locale.getDefault());
    values.put(Default.FORMAT_LOCALE, Locale.getDefault(Locale.Category.FORMAT));
    values.put(Default.TIME_ZONE, TimeZone.getDefault());
    return values;
  }

  private static void apply(Map<Object, Object> values) {
    Locale.setDefault((Locale) requireNonNull(values.remove(Default.LOCALE)));
    Locale.setDefault(
        Locale.Category.FORMAT, (Locale) requireNonNull(values.remove(Default.FORMAT_LOCALE)));
    TimeZone.setDefault((TimeZone) values.remove(Default.TIME_ZONE));
    System.getProperties().keySet().retainAll(values.keySet());
    System.getProperties().putAll(values);
  }
}
