package dev.behest.client.files;

import static java.util.Objects.requireNonNull;

import dev.behest.client.Calls;
import dev.behest.client.transfer.Depot;
import dev.behest.client.transfer.Download;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Place;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import dev.behest.protocol.data.Blob;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes files to a server's shelf, and reads them from there. */
public record Shelving(Server server, Calls calls, Depot depot) {
  /** For a command, which gives up if the server does not answer. */
  public static Shelving of(Server server) {
    Calls calls = Calls.withoutRepeats();
    return new Shelving(server, calls, new Depot(server, calls));
  }

  /** {@code blobs} gives the bytes of each content. */
  public Shelved put(
      Shelved.Role role,
      @Nullable JobId job,
      String name,
      List<Tree> trees,
      Function<Content, Blob> blobs) {
    List<Content> contents = trees.stream().flatMap(Tree::contents).toList();
    List<Payload.Stored> stored =
        contents.stream().map(it -> new Payload.Stored(it.id(_ -> {}), it.size())).toList();
    Shelved item =
        new Shelved(
            depot.placeOf(JobId.random()), role, job, name, Listing.write(trees), stored, false);
    calls.run(() -> server.shelve(item));
    try {
      for (int i = 0; i < contents.size(); i++) {
        depot.write(item.place(), stored.get(i).id(), blobs.apply(contents.get(i)));
      }
    } catch (RuntimeException e) {
      calls.run(() -> server.unshelve(item.place().space()));
      throw e;
    }
    calls.run(() -> server.shelve(item.withWholeness(true)));
    return item.withWholeness(true);
  }

  /** The last that is whole, or null. */
  public @Nullable Shelved find(JobId job, Shelved.Role role) {
    return calls.call(() -> server.shelf(job)).stream()
        .filter(item -> item.role() == role && item.isWhole())
        .reduce((_, last) -> last)
        .orElse(null);
  }

  public static List<Tree> treesOf(Shelved item) {
    return Listing.read(item.listing(), item.contents().stream().map(Content::new).toList());
  }

  /** Copies straight from the store, past any cache. */
  public Copier copierFrom(Place place) {
    return (content, target, _) -> {
      Payload.Stored value = requireNonNull(content.stored());
      var _ =
          Download.toFile(
              value,
              (ranges, into, at) -> {
                System.arraycopy(
                    depot.read(place, value.id(), ranges), 0, into, at, ranges.bytes());
                return true;
              },
              target);
    };
  }
}
