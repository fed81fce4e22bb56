package dev.behest.hook;

import org.jspecify.annotations.Nullable;

/** A call in a loop or stream where the method shows its frame, for a scout to run ahead from. */
public final class Lookout {
  /** What the call is. */
  public enum Kind {
    /** An order that its loop waits for on every turn. */
    WAITED_ORDER,
    /** An order in a loop that may well overlap by itself. */
    ORDER,
    /** A plain method that makes orders. */
    HELPER,
    /** The start of a stream, or a {@code forEach}: all its orders follow with no other lookout. */
    PIPELINE,
    /** Any other call in a loop, which is only reported to its {@link Watcher}. */
    WATCHED
  }

  /** Stands in a frame for a value that cannot be shown. */
  public static final Object UNKNOWN = new Object();

  private final Class<?> owner;
  private final String method;
  private final int call;
  private final Kind kind;
  private volatile @Nullable Object link;

  Lookout(Class<?> owner, String method, int call, Kind kind) {
    this.owner = owner;
    this.method = method;
    this.call = call;
    this.kind = kind;
  }

  public Class<?> owner() {
    return owner;
  }

  /** Its name and descriptor. */
  public String method() {
    return method;
  }

  /** How many call instructions come before this one in the unwoven method. */
  public int call() {
    return call;
  }

  public Kind kind() {
    return kind;
  }

  /** The runtime's own state for this lookout. */
  public @Nullable Object link() {
    return link;
  }

  public void setLink(Object link) {
    this.link = link;
  }
}
