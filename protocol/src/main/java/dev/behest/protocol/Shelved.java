package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files that are kept until they are removed, or their job is purged.
 *
 * @param place a space of its own
 * @param job null for what a user has put there
 * @param listing says which files the contents belong to. The server does not read it.
 * @param isWhole false until all the contents have been written
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Shelved(
    Place place,
    Role role,
    @Nullable JobId job,
    String name,
    byte[] listing,
    List<Payload.Stored> contents,
    boolean isWhole)
    implements Serializable {
  /** How it came to be there. */
  public enum Role {
    PUT,
    INPUT,
    OUTPUT
  }

  public Shelved withWholeness(boolean whole) {
    return new Shelved(place, role, job, name, listing, contents, whole);
  }

  public long size() {
    return contents.stream().mapToLong(Payload.Stored::size).sum();
  }
}
