package dev.behest.client;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.rmi.RemoteException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The way to a server, which is dialled again after a call has failed: it may be a new process. */
public final class Link {
  private final Supplier<Server> dial;
  private volatile @Nullable Server current;

  private Link(Supplier<Server> dial) {
    this.dial = dial;
    this.current = dial.get();
  }

  /** Throws if the first dialling fails. Later ones fail their call with a RemoteException. */
  public static Server to(Supplier<Server> dial) {
    Link link = new Link(dial);
    return (Server)
        Proxy.newProxyInstance(
            Server.class.getClassLoader(),
            new Class<?>[] {Server.class},
            (_, method, arguments) -> {
              try {
                return method.invoke(link.server(), arguments);
              } catch (InvocationTargetException e) {
                if (e.getTargetException() instanceof RemoteException) {
                  link.current = null;
                }
                throw e.getTargetException();
              }
            });
  }

  private Server server() throws RemoteException {
    Server server = current;
    if (server == null) {
      try {
        server = dial.get();
      } catch (RefusedException e) {
        // A key or a release that does not fit may yet be replaced.
        throw new RemoteException("", e);
      }
      current = server;
    }
    return server;
  }
}
