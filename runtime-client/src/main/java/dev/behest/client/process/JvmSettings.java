package dev.behest.client.process;

import dev.behest.client.orders.JobConsole;
import dev.behest.protocol.JobSpec;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Makes a worker's JVM look to a job as the one that it was started from does. */
public final class JvmSettings {
  private final Map<String, @Nullable String> replaced = new HashMap<>();
  private JobSpec.@Nullable Settings adopted;

  public JvmSettings() {}

  /** This JVM's settings, with the properties that the user gave. */
  public static JobSpec.Settings current(Map<String, String> properties) {
    JobSpec.Defaults now = JobSpec.Defaults.ofThisJvm();
    return new JobSpec.Settings(
        Map.copyOf(properties),
        now.locale(),
        now.formatLocale(),
        now.timeZone(),
        System.out.charset().name());
  }

  @SuppressWarnings("ReferenceEquality") // Spares nearly every order the comparison.
  public void adopt(JobSpec.Settings settings) {
    if (settings == adopted) {
      return;
    }
    if (!settings.equals(adopted)) {
      apply(settings);
    }
    adopted = settings;
  }

  private void apply(JobSpec.Settings settings) {
    replaced.forEach(JvmSettings::setProperty);
    replaced.clear();
    settings
        .properties()
        .forEach((name, value) -> replaced.put(name, System.setProperty(name, value)));
    Locale.setDefault(Locale.forLanguageTag(settings.locale()));
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(settings.formatLocale()));
    TimeZone.setDefault(TimeZone.getTimeZone(settings.timeZone()));
    JobConsole.install(Charset.forName(settings.consoleCharset()));
  }

  private static void setProperty(String name, @Nullable String value) {
    if (value == null) {
      System.clearProperty(name);
    } else {
      System.setProperty(name, value);
    }
  }
}
