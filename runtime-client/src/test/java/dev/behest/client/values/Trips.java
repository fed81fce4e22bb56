package dev.behest.client.values;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The journeys that a value makes, without the orders around them. */
final class Trips {
  static final Codec CODEC = new Codec(Trips.class.getClassLoader());

  private Trips() {}

  @SuppressWarnings("unchecked")
  static <T> T copy(T value) {
    return (T) CODEC.decode(CODEC.encode(value, "the result"));
  }

  /** Runs {@code procedure} on a copy, and brings its changes back. */
  @SuppressWarnings("unchecked")
  static <T> T inOut(T argument, Consumer<? super T> procedure) {
    boolean[] inOut = {true};
    Captured captured = CODEC.capture(new Object[] {argument}, List.of("parameter p"), inOut);
    Opened opened = CODEC.open(new byte[][] {captured.part(0)}, new Object[0], inOut);
    procedure.accept((T) opened.values()[0]);
    captured.apply(opened.changes(Naming.PLAIN), Path::of);
    return argument;
  }
}
