package dev.behest.admin.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.client.files.Shelving;
import dev.behest.client.files.Tree;
import dev.behest.protocol.Copies;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Place;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a user can name: an item on the shelf, or a value that only jobs and clients have.
 *
 * @param id that of its content, unless it has several
 */
record Holding(DataId id, @Nullable Shelved item, List<Copies> parts) {
  static List<Holding> all(Server server) throws IOException {
    Map<DataId, Copies> copies = new LinkedHashMap<>();
    server.copies().forEach(each -> copies.put(each.value().id(), each));
    Set<DataId> shelved = new HashSet<>();
    List<Holding> all = new ArrayList<>();
    for (Shelved item : server.shelf(null)) {
      all.add(
          new Holding(
              idOf(item),
              item,
              item.contents().stream()
                  .map(it -> copies.getOrDefault(it.id(), new Copies(it, null, List.of())))
                  .toList()));
      item.contents().forEach(content -> shelved.add(content.id()));
    }
    copies.values().stream()
        .filter(it -> !shelved.contains(it.value().id()))
        .forEach(it -> all.add(new Holding(it.value().id(), null, List.of(it))));
    return all;
  }

  /**
   * {@code name} is the start of its id, or the name that it was put under. Returns one or more.
   */
  static List<Holding> find(Server server, String name) throws IOException {
    String prefix = name.strip().toLowerCase(Locale.ROOT);
    List<Holding> all = all(server);
    List<Holding> named =
        all.stream()
            .filter(
                it ->
                    it.item != null
                        && it.item.role() == Shelved.Role.PUT
                        && it.item.name().equals(name))
            .toList();
    List<Holding> found =
        !named.isEmpty()
            ? named
            : all.stream()
                .filter(it -> !prefix.isEmpty() && it.id.hex().startsWith(prefix))
                .toList();
    List<DataId> ids = found.stream().map(Holding::id).distinct().toList();
    if (ids.size() != 1) {
      throw new RefusedException(
          ids.isEmpty()
              ? "There is no data '%s'. 'behest data list' lists what there is.".formatted(name)
              : "'%s' could be any of %s.".formatted(name, ids));
    }
    return found;
  }

  static DataId idOf(Shelved item) {
    return idOf(Shelving.treesOf(item));
  }

  static DataId idOf(List<Tree> trees) {
    List<Tree.Entry> entries = trees.stream().flatMap(tree -> tree.entries().stream()).toList();
    return entries.size() == 1 && entries.getFirst().kind() != Tree.Kind.DIRECTORY
        ? entries.getFirst().id()
        : DataId.of(
            entries.stream()
                .map(entry -> List.of(entry.path(), entry.kind(), entry.id()))
                .toList()
                .toString()
                .getBytes(UTF_8));
  }

  long size() {
    return parts.stream().mapToLong(part -> part.value().size()).sum();
  }

  @Nullable JobId job() {
    return item != null ? item.job() : parts.getFirst().job();
  }

  /** Those that have all of it. */
  List<String> clients() {
    return parts.stream()
        .limit(1)
        .flatMap(first -> first.clients().stream())
        .filter(client -> parts.stream().allMatch(part -> part.clients().contains(client)))
        .toList();
  }

  /** The data store that has it, if that is known. */
  @Nullable String store() {
    if (item == null || !item.isWhole()) {
      return item == null
              && parts.getFirst().job() != null
              && parts.getFirst().value().holder() == null
          ? "job's store"
          : null;
    }
    return item.place().store().equals(Place.ON_SERVER) ? "server" : item.place().store();
  }
}
