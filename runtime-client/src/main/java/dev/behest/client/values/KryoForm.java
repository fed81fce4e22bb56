package dev.behest.client.values;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.util.Pool;
import java.nio.charset.Charset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of the JDK's value types that Kryo's own serializer copies exactly. Not all of them do: its
 * {@code ZonedDateTime} loses the offset in the hour that a change of clocks repeats.
 */
record KryoForm(Class<?> type) implements Form {
  private static final Set<String> EXACT =
      Set.of(
          "java.math.BigDecimal",
          "java.math.BigInteger",
          "java.time.Duration",
          "java.time.Instant",
          "java.time.LocalDate",
          "java.time.LocalDateTime",
          "java.time.LocalTime",
          "java.time.MonthDay",
          "java.time.Period",
          "java.time.Year",
          "java.time.YearMonth",
          "java.time.ZoneOffset",
          "java.util.Currency");

  static boolean covers(Class<?> type) {
    return EXACT.contains(type.getName()) || Charset.class.isAssignableFrom(type);
  }

  @Override
  public Making making() {
    return Making.BUILT;
  }

  @Override
  public void write(Object value, Sink out, Types types) {
    Kryo kryo = Kryos.POOL.obtain();
    kryo.writeObject(out, value);
    Kryos.POOL.free(kryo);
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) {
    Kryo kryo = Kryos.POOL.obtain();
    Object value = kryo.readObject(in, type);
    Kryos.POOL.free(kryo);
    return value;
  }

  /** They meet only the JDK's classes, so all jobs can share them. One that threw is dropped. */
  private static final class Kryos extends Pool<Kryo> {
    private static final String UNSAFE = "kryo.unsafe";
    static final Kryos POOL = new Kryos();

    private Kryos() {
      super(true, false, 2 * Runtime.getRuntime().availableProcessors());
      // Kryo reads this once, and without it makes the JVM print a warning. The job must not see
      // it.
      String before = System.setProperty(UNSAFE, "false");
      try {
        free(create());
      } finally {
        if (before == null) {
          System.clearProperty(UNSAFE);
        } else {
          System.setProperty(UNSAFE, before);
        }
      }
    }

    @Override
    protected Kryo create() {
      Kryo kryo = new Kryo();
      kryo.setRegistrationRequired(false);
      return kryo;
    }
  }
}
