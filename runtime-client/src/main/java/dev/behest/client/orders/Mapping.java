package dev.behest.client.orders;

import dev.behest.hook.Lambdas;
import java.lang.invoke.MethodHandleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code Orders.map}. Its function returns a placeholder, as a procedure may, and hands
 * what it has pending over to this.
 */
final class Mapping {
  /** The key of the method that the function runs, or null if it is not a lambda. */
  final @Nullable String body;

  private final Strand strand;
  private final MethodScope scope;
  private @Nullable Pending returned;

  Mapping(Strand strand, LocalOrder running, Object function) {
    Lambdas.Site site = Lambdas.siteOf(function.getClass());
    this.body = site == null ? null : keyOf(site.entry());
    this.strand = strand;
    this.scope = new MethodScope(strand, running, false, null);
  }

  private static String keyOf(MethodHandleInfo method) {
    return method.getDeclaringClass().getName()
        + "."
        + method.getName()
        + method.getMethodType().toMethodDescriptorString();
  }

  @SuppressWarnings({"unchecked", "Finally"}) // An earlier call's failure must win.
  <T extends @Nullable Object, R extends @Nullable Object> List<R> run(
      Iterable<? extends T> items, Function<? super T, ? extends R> call) {
    List<@Nullable Object> results = new ArrayList<>();
    try {
      for (T item : items) {
        scope.makeRoom();
        returned = null;
        strand.mapping = this;
        Object result = call.apply(item);
        strand.mapping = null;
        results.add(returned != null ? returned : result);
      }
    } finally {
      strand.mapping = null;
      scope.settle();
    }
    results.replaceAll(result -> result instanceof Pending pending ? pending.await() : result);
    return (List<R>) results;
  }

  /** Returns false if the function has changes pending, which its next call could look into. */
  boolean takeOver(MethodScope function, Pending result) {
    for (Pending entry = function.first(); entry != null; entry = entry.later) {
      if (entry instanceof Write || (entry instanceof LocalOrder order && order.restores)) {
        return false;
      }
    }
    for (Pending entry = function.first(); entry != null; entry = function.first()) {
      function.remove(entry);
      scope.add(entry);
    }
    returned = result;
    return true;
  }
}
