package dev.behest.hook;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * The one call site that every loop of a job's own code passes on each turn. It does nothing, and
 * the JIT compiler leaves no trace of it, until the runtime arms it to stop an order that will not
 * end. Arming and disarming each throw the compiled code away, so they must be rare.
 */
public final class Checkpoints {
  private static final MethodType TYPE = MethodType.methodType(void.class);
  private static final MethodHandle NOTHING = MethodHandles.empty(TYPE);
  private static final MutableCallSite SITE = new MutableCallSite(NOTHING);

  private static int armed;

  private Checkpoints() {}

  /** The bootstrap method. */
  public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
    return SITE;
  }

  /** Until a matching {@link #disarm}, each turn calls {@link Host#checkpoint}. */
  public static synchronized void arm() {
    try {
      if (armed++ == 0) {
        SITE.setTarget(
            MethodHandles.lookup()
                .findVirtual(Host.class, "checkpoint", TYPE)
                .bindTo(Hooks.host()));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Host has no checkpoint method", e);
    }
  }

  public static synchronized void disarm() {
    if (--armed == 0) {
      SITE.setTarget(NOTHING);
    }
  }
}
