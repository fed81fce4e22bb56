package dev.behest.admin.plan;

import dev.behest.protocol.trace.Work;
import java.util.stream.IntStream;

/**
 * Equal clients, and a caller with no slots that runs the main order beside the server. Machines
 * are numbered from 0, and the caller comes last.
 *
 * @param devices on each client
 * @param deviceGain how many times as fast as one slot a device runs a P portion
 * @param bytesASecond each way, on each machine's link, or on each site's if there are sites
 * @param sites zero for none
 */
public record Cluster(
    int clients, int slots, int devices, double deviceGain, double bytesASecond, int sites) {
  /** About what Behest gets from a link that is not the limit. */
  private static final double LOCAL_BYTES_A_SECOND = 300e6;

  Cluster withClients(int count) {
    return new Cluster(count, slots, devices, deviceGain, bytesASecond, sites);
  }

  int caller() {
    return clients;
  }

  long allSlots() {
    return (long) clients * slots;
  }

  /** Each site has a run of neighbours. */
  int siteOf(int machine) {
    return sites == 0 || machine == caller()
        ? -1 - machine
        : (int) ((long) machine * sites / clients);
  }

  /** Each way counts as one. */
  int links() {
    return 2 * (clients + 1 + sites);
  }

  int[] linksBetween(int from, int to) {
    IntStream.Builder path = IntStream.builder().add(2 * from).add(2 * to + 1);
    if (siteOf(from) != siteOf(to)) {
      if (siteOf(from) >= 0) {
        path.add(2 * (clients + 1 + siteOf(from)));
      }
      if (siteOf(to) >= 0) {
        path.add(2 * (clients + 1 + siteOf(to)) + 1);
      }
    }
    return path.build().toArray();
  }

  double bytesANano(int link) {
    boolean isLocal = sites > 0 && link / 2 <= clients;
    return (isLocal ? Math.max(bytesASecond, LOCAL_BYTES_A_SECOND) : bytesASecond) / 1e9;
  }

  /**
   * An order's own time, by where it would go.
   *
   * @param onSlots P portions in Java, as one slot's time
   */
  record Parts(long serial, long onSlots, long onDevice) {
    long sum() {
      return serial + onSlots + onDevice;
    }
  }

  /** The caller uses no device, unless the job's did. */
  Parts partsOf(Work work, boolean isCaller) {
    long serial = Math.max(0, work.own() - work.parallel() - work.onDevice());
    long inJava = work.parallel() + work.helped();
    if (isCaller) {
      return new Parts(serial + work.onDevice(), inJava, 0);
    } else if (devices == 0) {
      return new Parts(serial, inJava + Math.round(work.onDevice() * deviceGain), 0);
    }
    long moved = deviceGain > slots ? work.suitedWork() : 0;
    return new Parts(serial, inJava - moved, work.onDevice() + Math.round(moved / deviceGain));
  }
}
