package dev.behest.protocol.link;

import dev.behest.protocol.Server;
import java.io.ObjectInputFilter;
import java.lang.reflect.Proxy;
import java.util.Set;

/** The only classes that RMI may deserialize, in arguments, results and exceptions alike. */
final class AllowList {
  static final ObjectInputFilter FILTER = AllowList::check;

  private static final int MAX_DEPTH = 40;

  private static final Set<String> JDK_CLASSES =
      Set.of(
          "java.lang.Object",
          "java.lang.String",
          "java.lang.Enum",
          "java.lang.Number",
          "java.lang.Long",
          "java.lang.StackTraceElement",
          "java.lang.reflect.Proxy",
          "java.rmi.Remote",
          "java.rmi.server.RemoteObject",
          "java.rmi.server.RemoteObjectInvocationHandler",
          "java.util.ArrayList",
          "java.util.CollSer",
          "java.util.Collections$EmptyList");

  private static final ScopedValue<Boolean> IN_CALL = ScopedValue.newInstance();

  static {
    // RMI has no filter of its own for results. This one leaves a program's streams alone.
    ObjectInputFilter.Config.setSerialFilter(
        info -> IN_CALL.isBound() ? check(info) : ObjectInputFilter.Status.UNDECIDED);
  }

  private AllowList() {}

  /** Runs a remote call with the list applied to what comes back. */
  static <T, X extends Throwable> T guard(ScopedValue.CallableOp<T, X> call) throws X {
    return ScopedValue.where(IN_CALL, true).call(call);
  }

  private static ObjectInputFilter.Status check(ObjectInputFilter.FilterInfo info) {
    boolean allowed =
        info.depth() <= MAX_DEPTH && (info.serialClass() == null || allows(info.serialClass()));
    return allowed ? ObjectInputFilter.Status.ALLOWED : ObjectInputFilter.Status.REJECTED;
  }

  private static boolean allows(Class<?> type) {
    String name = type.getName();
    if (type.isArray()) {
      return allows(type.getComponentType());
    }
    return type.isPrimitive()
        || name.startsWith(Server.class.getPackageName() + ".")
        || JDK_CLASSES.contains(name)
        || name.startsWith("java.util.ImmutableCollections$")
        || (name.startsWith("java.") && Throwable.class.isAssignableFrom(type))
        // A proxy's interfaces and handler are each checked too.
        || Proxy.isProxyClass(type);
  }
}
