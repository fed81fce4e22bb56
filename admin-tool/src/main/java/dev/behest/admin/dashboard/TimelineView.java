package dev.behest.admin.dashboard;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.behest.admin.graph.Timeline;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Words;
import dev.behest.protocol.OrderHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window of a timeline, with all that would fall on one pixel joined into one bar. */
final class TimelineView {
  private static final int MOST_LANES = 128;
  private static final int MOST_BARS = 12_000;
  private static final int PIXELS = 1500;

  private final JsonArray bars = new JsonArray();
  private final long pixel;

  // The bar that is being put together.
  private Timeline.@Nullable Stint longest;
  private long start;
  private long end;
  private long busy;
  private int count;

  private TimelineView(long pixel) {
    this.pixel = pixel;
  }

  static JsonObject of(Timeline timeline, long from, long to) {
    List<Timeline.Lane> lanes = timeline.lanes().stream().limit(MOST_LANES).toList();
    TimelineView view =
        new TimelineView((to - from) / Math.min(PIXELS, MOST_BARS / Math.max(1, lanes.size())));
    for (int row = 0; row < lanes.size(); row++) {
      for (Timeline.Stint stint : lanes.get(row).stints()) {
        if (stint.end() >= from && stint.start() <= to) {
          view.add(stint, row);
        }
      }
      view.close(row);
    }
    return Json.of(
        "seconds",
        timeline.length() / 1e9,
        "lanes",
        Json.array(lanes, TimelineView::lane),
        "moreLanes",
        timeline.lanes().size() - lanes.size(),
        "bars",
        view.bars);
  }

  private static JsonObject lane(Timeline.Lane lane) {
    return Json.of(
        "name", lane.toString(),
        "present",
            Json.array(
                lane.present(), it -> Json.of("start", it.start() / 1e9, "end", it.end() / 1e9)));
  }

  private void add(Timeline.Stint stint, int row) {
    if (end - start >= pixel
        || stint.start() - end >= pixel
        || stint.end() - stint.start() >= pixel) {
      close(row);
    }
    if (longest == null) {
      start = stint.start();
    }
    // A failure must show, however short.
    if (longest == null
        || stint.hasFailed()
        || (!longest.hasFailed() && stint.busy() > longest.busy())) {
      longest = stint;
    }
    end = Math.max(end, stint.end());
    busy += stint.busy();
    count++;
  }

  private void close(int row) {
    if (longest != null) {
      OrderHeader order = longest.order();
      bars.add(
          Json.of(
              "lane",
              row,
              "start",
              start / 1e9,
              "end",
              end / 1e9,
              "load",
              Math.min(1, Math.round(100.0 * busy / Math.max(1, end - start)) / 100.0),
              "use",
              longest.hasFailed() ? "failed" : Words.of(longest.use()),
              "count",
              count,
              "id",
              order == null ? null : order.id(),
              "procedure",
              order == null ? null : order.procedureName(),
              "calledAt",
              order == null ? null : order.site()));
    }
    longest = null;
    start = end = busy = count = 0;
  }
}
