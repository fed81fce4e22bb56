package dev.behest.client.devices;

import dev.behest.protocol.PortionTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where one order's time has gone: to each P portion, and to the S portion before it. */
public final class Ledger {
  /** The S portion before {@code portion}, or that itself on the slots or on a device. */
  private record Item(Portion portion, boolean isParallel, @Nullable String device) {}

  private static final class Sum {
    long runs;
    long nanos;
  }

  private final Caller caller;
  private final Map<Item, Sum> sums = new LinkedHashMap<>();
  private @Nullable Portion last;
  private long firstBegin;
  private long lastEnd;

  Ledger(Caller caller) {
    this.caller = caller;
  }

  void add(Portion portion, @Nullable String device, long calls, long begin, long end) {
    if (last == null) {
      firstBegin = lastEnd = begin;
    }
    long serial = Math.max(0, begin - lastEnd);
    add(new Item(portion, false, null), calls, serial);
    add(new Item(portion, true, device), calls, Math.max(0, end - lastEnd - serial));
    caller.spent(device, portion.hasKernel(), Math.min(end, lastEnd + serial), end);
    last = portion;
    lastEnd = end;
  }

  private void add(Item item, long runs, long nanos) {
    Sum sum = sums.computeIfAbsent(item, _ -> new Sum());
    sum.runs += runs;
    sum.nanos += nanos;
  }

  /** For an order that has run between these times. {@code start} is 0 if it is unknown. */
  public List<PortionTime> times(long start, long end) {
    List<PortionTime> times = new ArrayList<>();
    sums.forEach(
        (item, sum) -> {
          long nanos = sum.nanos + (times.isEmpty() ? lead(start) : 0);
          String place = (item.isParallel ? "" : "before ") + item.portion.place();
          times.add(new PortionTime(item.isParallel, place, item.device, sum.runs, nanos));
        });
    if (last != null) {
      times.add(new PortionTime(false, "after " + last.place(), null, 1, end - lastEnd));
    }
    return times;
  }

  /** Whether most of the order's time was in heavy portions that a device could run. */
  public boolean suitsDevices(long start, long end) {
    long nanos =
        sums.entrySet().stream()
            .filter(each -> each.getKey().isParallel && each.getKey().portion.hasKernel())
            .mapToLong(each -> each.getValue().nanos)
            .sum();
    return 2 * nanos > end - firstBegin + lead(start);
  }

  private long lead(long start) {
    return start == 0 ? 0 : Math.max(0, firstBegin - start);
  }
}
