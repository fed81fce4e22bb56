package dev.behest.client.devices;

import dev.behest.client.devices.Stowage.Spot;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_mem;

/** The buffer that holds a bay's arrays, and the transfers to and from it. */
final class DeviceHeap {
  private static final long LEAST_BYTES = 1 << 20;

  /** JOCL takes ByteBuffers, which hold under 2 GB. */
  private static final long MOST_AT_ONCE = 1 << 30;

  private final cl_context context;
  private final cl_command_queue queue;
  private final long largestBuffer;
  private final Staging staging;
  private cl_mem memory;
  private long capacity = LEAST_BYTES;

  DeviceHeap(cl_context context, cl_command_queue queue, long largestBuffer) {
    this.context = context;
    this.queue = queue;
    this.largestBuffer = largestBuffer;
    this.staging = new Staging(size -> new Pinned(context, queue, size));
    this.memory = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, capacity, null, null);
  }

  cl_mem memory() {
    return memory;
  }

  /** Sends arrays that lie in order, from above all others up to {@code end}. */
  void send(List<Spot> spots, long end) {
    if (spots.isEmpty()) {
      return;
    }
    long start = spots.getFirst().at;
    if (end > capacity) {
      grow(Math.min(start, capacity), end);
    }
    MemorySegment bytes = staging.take(end - start);
    spots.forEach(spot -> spot.sent = bytes.asSlice(spot.at - start));
    inParallel(
        Parcel.of(spots),
        parcel -> {
          parcel.pack();
          Pointer from = pointerTo(bytes.asSlice(parcel.at() - start, parcel.size()));
          CL.clEnqueueWriteBuffer(
              queue, memory, true, parcel.at(), parcel.size(), from, 0, null, null);
        });
  }

  private void grow(long inUse, long needed) {
    capacity = Math.max(needed, Math.min(largestBuffer, 2 * capacity));
    cl_mem old = memory;
    memory = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, capacity, null, null);
    try {
      CL.clEnqueueCopyBuffer(queue, old, memory, 0, 0, inUse, 0, null, null);
    } finally {
      CL.clReleaseMemObject(old);
    }
  }

  /** Returns what stores them. Until that runs, Java can still take over after a failure. */
  Runnable fetch(List<Spot> spots) {
    record Arrival(Parcel parcel, MemorySegment bytes) {}
    List<Arrival> arrivals = new ArrayList<>();
    List<Parcel> parcels = Parcel.of(spots);
    for (int first = 0, next = 1; first < parcels.size(); first = next++) {
      long start = parcels.get(first).at();
      while (next < parcels.size()
          && parcels.get(next).at() - parcels.get(next - 1).end() <= Stowage.LINE
          && parcels.get(next).end() - start <= MOST_AT_ONCE) {
        next++;
      }
      MemorySegment bytes = staging.take(parcels.get(next - 1).end() - start);
      CL.clEnqueueReadBuffer(
          queue, memory, true, start, bytes.byteSize(), pointerTo(bytes), 0, null, null);
      for (Parcel parcel : parcels.subList(first, next)) {
        arrivals.add(new Arrival(parcel, bytes.asSlice(parcel.at() - start)));
      }
    }
    return () -> inParallel(arrivals, arrival -> arrival.parcel.unpack(arrival.bytes));
  }

  /** One core copies more slowly than the bus does. None is still at it when this throws. */
  private static <T> void inParallel(List<T> items, Consumer<T> action) {
    Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    items.parallelStream()
        .forEach(
            item -> {
              try {
                action.accept(item);
              } catch (RuntimeException | Error e) {
                failures.add(e);
              }
            });
    if (failures.peek() instanceof Error error) {
      throw error;
    } else if (failures.peek() instanceof RuntimeException failure) {
      throw failure;
    }
  }

  static Pointer pointerTo(MemorySegment bytes) {
    return Pointer.to(bytes.asByteBuffer());
  }

  /** No transfer may be under way. */
  void clear() {
    staging.clear();
  }

  void close() {
    try {
      staging.close();
    } finally {
      CL.clReleaseMemObject(memory);
    }
  }
}
