package dev.behest.client.devices;

import dev.behest.hook.Host;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;

/** What a test's program gives its P portions to. Public, since programs have other loaders. */
public interface Runner extends Host {
  default void promiseConstant(Object array) {}

  default void range(int n, IntConsumer body) {
    run(new Loop.Range(n, body));
  }

  default long sumLong(int n, IntToLongFunction term) {
    return run(new Loop.Longs(Reduction.SUM, n, term));
  }
}
