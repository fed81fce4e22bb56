package dev.behest.protocol;

import java.io.Serializable;

/**
 * A part of a data store.
 *
 * @param store its URI, or {@link #ON_SERVER}
 * @param space the id of a job, or of a {@link Shelved} item
 */
public record Place(String store, JobId space) implements Serializable {
  public static final String ON_SERVER = "";
}
