package dev.behest.protocol;

/** Keeps Kryo from touching {@code Unsafe}, which makes the JVM print a warning. */
public final class KryoMode {
  private KryoMode() {}

  /** To be called before Kryo's first use. */
  public static void makeSafe() {
    System.getProperties().putIfAbsent("kryo.unsafe", "false");
  }
}
