package dev.behest.client.devices;

import dev.behest.client.devices.Stowage.Spot;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * What one transfer moves: a part of a large array, or small ones that lie together. While one
 * parcel crosses the bus, others are copied to or from Java's heap.
 *
 * @param at where it starts on the device's heap
 */
record Parcel(long at, long size, List<Slice> slices) {
  static final long MOST_BYTES = 1 << 20;

  /** Some bytes of an array. */
  record Slice(Spot spot, long from, long size) {
    long at() {
      return spot.at + from;
    }

    MemorySegment sent() {
      return spot.sent.asSlice(from, size);
    }
  }

  /** {@code spots} are in the heap's order. */
  static List<Parcel> of(List<Spot> spots) {
    List<Parcel> parcels = new ArrayList<>();
    for (Spot spot : spots) {
      long size = ArrayBytes.sizeOf(spot.array);
      for (long from = 0; from < size; from += MOST_BYTES) {
        Slice slice = new Slice(spot, from, Math.min(MOST_BYTES, size - from));
        Parcel open =
            !parcels.isEmpty() && parcels.getLast().hasRoomFor(slice)
                ? parcels.removeLast()
                : new Parcel(slice.at(), 0, new ArrayList<>());
        open.slices.add(slice);
        parcels.add(new Parcel(open.at, slice.at() + slice.size - open.at, open.slices));
      }
    }
    return parcels;
  }

  long end() {
    return at + size;
  }

  private boolean hasRoomFor(Slice next) {
    return next.at() - end() <= Stowage.LINE && next.at() + next.size - at <= MOST_BYTES;
  }

  /** Copies from the arrays to their spots' {@code sent}. */
  void pack() {
    for (Slice slice : slices) {
      ArrayBytes.write(slice.spot.array, slice.from, slice.sent());
    }
  }

  void unpack(MemorySegment received) {
    for (Slice slice : slices) {
      ArrayBytes.update(
          slice.spot.array,
          slice.from,
          slice.sent(),
          received.asSlice(slice.at() - at, slice.size));
    }
  }
}
