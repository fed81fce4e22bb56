package dev.behest.hook;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a generated index. Each job's class loader has its own. */
public final class Procedure {
  /** What the procedure does with a parameter. */
  public enum Mode {
    IN,
    IN_OUT,
    OUT
  }

  /** A parameter. The first one of an instance method is {@code this}. */
  public record Parameter(String name, Mode mode) {}

  /** Runs the procedure without reflection. */
  public interface Invoker {
    @Nullable Object invoke(@Nullable Object[] arguments) throws Throwable;
  }

  private final String key;
  private final int attempts;
  private final List<Parameter> parameters;
  private final Invoker invoker;
  private volatile @Nullable Object link;

  public Procedure(String key, int attempts, List<Parameter> parameters, Invoker invoker) {
    this.key = key;
    this.attempts = attempts;
    this.parameters = parameters;
    this.invoker = invoker;
  }

  /** Class, name and descriptor, as in {@code demo.Fib.fib(I)J}. */
  public String key() {
    return key;
  }

  public int attempts() {
    return attempts;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public Invoker invoker() {
    return invoker;
  }

  /** The runtime's own state for this procedure, kept here to spare each order a look-up. */
  public @Nullable Object link() {
    return link;
  }

  public void setLink(Object link) {
    this.link = link;
  }
}
