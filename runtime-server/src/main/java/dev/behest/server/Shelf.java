package dev.behest.server;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Place;
import dev.behest.protocol.Shelved;
import dev.behest.server.book.Row;
import dev.behest.server.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that outlast jobs. Each item has a space to itself, so nothing counts references. */
final class Shelf {
  private final Store store;
  private final JobValues values;
  private final Map<JobId, Shelved> items = new LinkedHashMap<>();
  private final Map<DataId, Place> places = new HashMap<>();

  Shelf(Store store, JobValues values) {
    this.store = store;
    this.values = values;
    store.shelf().forEach(this::enter);
  }

  void add(Shelved item) {
    synchronized (this) {
      store.journal().add(List.of(new Row.Shelve(item)));
      enter(item);
    }
    store.journal().flush();
  }

  synchronized boolean has(JobId space) {
    return items.containsKey(space);
  }

  synchronized List<Shelved> of(@Nullable JobId job) {
    return items.values().stream().filter(item -> job == null || job.equals(item.job())).toList();
  }

  synchronized @Nullable Place placeOf(DataId content) {
    return places.get(content);
  }

  /** An item whose files cannot all be deleted stays listed, so that it can be tried again. */
  void remove(JobId space) throws IOException {
    Shelved item = withdraw(space);
    if (item != null) {
      values.storeAt(item.place().store()).delete(space.toString());
      synchronized (this) {
        items.remove(space);
        store.journal().add(List.of(new Row.Unshelve(space)));
      }
      store.journal().flush();
    }
  }

  private synchronized @Nullable Shelved withdraw(JobId space) {
    Shelved item = items.get(space);
    if (item != null) {
      add(item.withWholeness(false));
      places.clear();
      List.copyOf(items.values()).forEach(this::enter);
    }
    return item;
  }

  private void enter(Shelved item) {
    items.put(item.place().space(), item);
    if (item.isWhole()) {
      item.contents().forEach(content -> places.put(content.id(), item.place()));
    }
  }
}
