package dev.behest.protocol;

import java.io.Serializable;

/** The bytes of large values and files that one client has worked on and fetched, in all jobs. */
public record Traffic(long encoded, long hashed, long decoded, long fromClients, long fromServer)
    implements Serializable {
  public static final Traffic NONE = new Traffic(0, 0, 0, 0, 0);
}
