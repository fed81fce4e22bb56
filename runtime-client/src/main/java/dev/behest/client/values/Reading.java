package dev.behest.client.values;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of how a procedure treats its arguments.
 *
 * @param marked which parameters it may change
 * @param proof null unless it provably leaves the others alone; then, the classes that this holds
 *     for
 * @param copies one for each parameter, or none if orders must not share arguments
 */
public record Reading(
    List<Boolean> marked, @Nullable Predicate<Class<?>> proof, List<SharedCopy> copies) {
  public static Reading of(List<Boolean> marked, @Nullable Predicate<Class<?>> proof) {
    // A marked argument may share memory with the others, and changes them through that.
    boolean shares = proof != null && !marked.contains(true);
    return new Reading(
        marked, proof, shares ? marked.stream().map(_ -> new SharedCopy()).toList() : List.of());
  }

  boolean isProvenFor(@Nullable Object[] objects) {
    if (proof == null) {
      return false;
    }
    for (Object object : objects) {
      if (object != null && !proof.test(object.getClass())) {
        return false;
      }
    }
    return true;
  }
}
