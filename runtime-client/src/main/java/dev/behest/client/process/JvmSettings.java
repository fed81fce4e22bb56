package dev.behest.client.process;

import dev.behest.client.orders.JobConsole;
import dev.behest.protocol.JobSpec;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Makes a worker's JVM look to a job as the one that it was started from does. */
public final class JvmSettings {
  private @Nullable Map<Object, Object> ownProperties;
  private JobSpec.@Nullable Settings adopted;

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

  /** {@code afresh} also undoes whatever an earlier job has changed by itself. */
  @SuppressWarnings("ReferenceEquality") // Spares nearly every order the comparison.
  public void adopt(JobSpec.Settings settings, boolean afresh) {
    if (afresh || (settings != adopted && !settings.equals(adopted))) {
      apply(settings);
    }
    adopted = settings;
  }

  private void apply(JobSpec.Settings settings) {
    Properties system = System.getProperties();
    ownProperties = ownProperties == null ? Map.copyOf(system) : ownProperties;
    Map<Object, Object> wanted = new HashMap<>(ownProperties);
    wanted.putAll(settings.properties());
    system.keySet().retainAll(wanted.keySet());
    system.putAll(wanted);
    Locale.setDefault(Locale.forLanguageTag(settings.locale()));
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(settings.formatLocale()));
    TimeZone.setDefault(TimeZone.getTimeZone(settings.timeZone()));
    JobConsole.install(Charset.forName(settings.consoleCharset()));
  }
}
