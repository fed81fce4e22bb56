package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Copies;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which clients have which large values. It is only a hint: a reader that is refused goes on. */
final class Catalog {
  private static final int MOST_SOURCES = 4;

  private final Collection<ClientEntry> clients;
  private final Map<DataId, List<ClientEntry>> holders = new HashMap<>();

  /** {@code clients} is a live view of the book. */
  Catalog(Collection<ClientEntry> clients) {
    this.clients = clients;
  }

  void add(ClientEntry client, Payload.Stored value) {
    if (client.copies.put(value.id(), value) == null) {
      holders.computeIfAbsent(value.id(), _ -> new ArrayList<>(2)).add(client);
    }
  }

  void remove(ClientEntry client, DataId id) {
    if (client.copies.remove(id) != null) {
      holders.computeIfPresent(id, (_, all) -> all.remove(client) && all.isEmpty() ? null : all);
    }
  }

  void remove(ClientEntry client) {
    List.copyOf(client.copies.keySet()).forEach(id -> remove(client, id));
  }

  @Nullable ClientEntry named(@Nullable String name) {
    return clients.stream()
        .filter(client -> client.hello.name().equals(name))
        .findAny()
        .orElse(null);
  }

  boolean isEverywhere(Payload.Stored value) {
    return clients.stream().allMatch(client -> client.hello.slots() == 0 || client.has(value));
  }

  /** The sites that have the value. */
  Stream<String> sitesOf(Payload.Stored value) {
    return holdersOf(value).map(ClientEntry::site);
  }

  /** Those of the reader's own site first, and then those that have been asked for least. */
  List<Payload.Holder> locate(String reader, Payload.Stored value) {
    ClientEntry asker = named(reader);
    List<ClientEntry> sources =
        holdersOf(value)
            .filter(client -> client != asker && addressAt(client, value) != null)
            .sorted(
                Comparator.comparing(
                        (ClientEntry client) ->
                            asker == null || !client.site().equals(asker.site()))
                    .thenComparingLong(client -> client.bytesAsked))
            .limit(MOST_SOURCES)
            .toList();
    if (!sources.isEmpty()) {
      sources.getFirst().bytesAsked += value.size();
    }
    return sources.stream().map(client -> requireNonNull(addressAt(client, value))).toList();
  }

  List<Copies> list(Collection<JobEntry> jobs) {
    Map<DataId, Copies> all = new LinkedHashMap<>();
    for (JobEntry job : jobs) {
      job.orders.values().stream()
          .flatMap(OrderEntry::values)
          .filter(value -> value.size() >= Payload.LEAST_TRACKED)
          .forEach(value -> all.computeIfAbsent(value.id(), _ -> copiesOf(value, job.spec.id())));
    }
    for (ClientEntry client : clients) {
      client.copies.forEach((id, value) -> all.computeIfAbsent(id, _ -> copiesOf(value, null)));
    }
    return List.copyOf(all.values());
  }

  private Copies copiesOf(Payload.Stored value, @Nullable JobId job) {
    return new Copies(value, job, holdersOf(value).map(client -> client.hello.name()).toList());
  }

  private Stream<ClientEntry> holdersOf(Payload.Stored value) {
    Payload.Holder first = value.holder();
    return Stream.concat(
            Stream.ofNullable(first == null ? null : named(first.client())),
            holders.getOrDefault(value.id(), List.of()).stream())
        .distinct();
  }

  private static Payload.@Nullable Holder addressAt(ClientEntry client, Payload.Stored value) {
    return client.copies.getOrDefault(value.id(), value).holder();
  }
}
