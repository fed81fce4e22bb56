package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * All that a client needs to take part in a job.
 *
 * @param name the program as the user named it
 * @param code the class path
 * @param procedureClasses the classes that declare procedures
 * @param trace whether every order is recorded
 */
public record JobSpec(
    JobId id,
    String name,
    List<DataId> code,
    List<String> procedureClasses,
    Entry entry,
    Settings settings,
    DeviceChoice device,
    boolean trace)
    implements Serializable {
  /** The property that lists the directories of {@code --shared-path}. */
  public static final String SHARED_PATHS = "behest.shared";

  /**
   * Where the job starts.
   *
   * @param procedure the key of a procedure, or null for the class's {@code main} method
   */
  public record Entry(
      String className,
      @Nullable String procedure,
      List<String> arguments,
      int attempts,
      Needs needs)
      implements Serializable {}

  /**
   * What a program can see of its JVM. These hold for a whole process, so a client runs jobs side
   * by side only if their settings are equal.
   */
  public record Settings(
      Map<String, String> properties,
      String locale,
      String formatLocale,
      String timeZone,
      String consoleCharset)
      implements Serializable {
    public Defaults defaults() {
      return new Defaults(properties, locale, formatLocale, timeZone);
    }

    public Settings with(@Nullable Defaults now) {
      return now == null
          ? this
          : new Settings(
              now.properties, now.locale, now.formatLocale, now.timeZone, consoleCharset);
    }
  }

  /** The settings that a program may change as it runs, as with {@code Locale.setDefault}. */
  public record Defaults(
      Map<String, String> properties, String locale, String formatLocale, String timeZone) {
    public static Defaults ofThisJvm(Map<String, String> properties) {
      return new Defaults(
          Map.copyOf(properties),
          Locale.getDefault().toLanguageTag(),
          Locale.getDefault(Locale.Category.FORMAT).toLanguageTag(),
          TimeZone.getDefault().getID());
    }
  }

  public OrderSpec mainOrder() {
    String procedure = entry.procedure() == null ? entry.className() + ".main" : entry.procedure();
    OrderHeader header = new OrderHeader(OrderId.root(id), null, procedure, "");
    return new OrderSpec(
        header, 0, entry.attempts(), entry.needs(), false, 0, false, 0, null, List.of());
  }
}
