package dev.behest.client.devices;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.behest.client.devices.OpenClDevice.Connection;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Capture;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** One run of a kernel: its arguments go to the device, and what it wrote comes back. */
final class Launch implements AutoCloseable {
  /** Enough work items to fill any device, and few enough sums to add up here. */
  private static final int MOST_SUMS = 1 << 18;

  /** JOCL takes ByteBuffers, which hold under 2 GB. */
  private static final long CHUNK = 1 << 30;

  private record Buffer(cl_mem memory, MemorySegment sent) {}

  private final Connection connection;
  private final cl_kernel entry;
  private final Arena arena = Arena.ofConfined();
  private final List<cl_mem> allocated = new ArrayList<>();

  /** By array, so that an array captured twice is one buffer. */
  private final IdentityHashMap<Object, Buffer> buffers = new IdentityHashMap<>();

  private final IdentityHashMap<Object, Buffer> written = new IdentityHashMap<>();
  private int nextArgument;

  Launch(Connection connection, cl_kernel entry) {
    this.connection = connection;
    this.entry = entry;
  }

  /** As {@link Device.Program#run}. */
  OptionalLong run(Kernel kernel, long groupSize, int n, @Nullable Object[] captures) {
    long wanted = Math.clamp(n, 1, kernel.sums() ? MOST_SUMS : Integer.MAX_VALUE);
    long items = Math.ceilDiv(wanted, groupSize) * groupSize;

    pass(arena.allocateFrom(JAVA_INT, Math.max(n, 0)));
    Buffer faulted = upload(arena.allocate(JAVA_INT));
    pass(faulted.memory());
    cl_mem sums = kernel.sums() ? allocate(items * Long.BYTES) : null;
    if (sums != null) {
      pass(sums);
    }
    for (int i = 0; i < captures.length; i++) {
      passCapture(kernel.captures().get(i), captures[i]);
    }
    CL.clEnqueueNDRangeKernel(
        connection.queue(),
        entry,
        1,
        null,
        new long[] {items},
        new long[] {groupSize},
        0,
        null,
        null);
    CL.clFinish(connection.queue());

    if (download(faulted.memory(), Integer.BYTES).get(JAVA_INT, 0) != 0) {
      return OptionalLong.empty();
    }
    long sum = sums == null ? 0 : addUp(download(sums, items * Long.BYTES));
    // No array changes until all have arrived, so that Java can still take over after a failure.
    var results = new IdentityHashMap<Object, MemorySegment>();
    written.forEach(
        (array, buffer) -> results.put(array, download(buffer.memory(), buffer.sent().byteSize())));
    release();
    written.forEach(
        (array, buffer) ->
            ArrayBytes.update(array, buffer.sent(), Objects.requireNonNull(results.get(array))));
    return OptionalLong.of(sum);
  }

  private static long addUp(MemorySegment sums) {
    long sum = 0;
    for (long at = 0; at < sums.byteSize(); at += Long.BYTES) {
      sum += sums.get(JAVA_LONG, at);
    }
    return sum;
  }

  private void passCapture(Capture capture, @Nullable Object value) {
    if (capture.type().isPrimitive()) {
      pass(
          switch (Objects.requireNonNull(value)) {
            case Long l -> arena.allocateFrom(JAVA_LONG, l.longValue());
            case Float f -> arena.allocateFrom(JAVA_FLOAT, f.floatValue());
            case Double d -> arena.allocateFrom(JAVA_DOUBLE, d.doubleValue());
            case Boolean b -> arena.allocateFrom(JAVA_INT, b ? 1 : 0);
            case Character c -> arena.allocateFrom(JAVA_INT, c.charValue());
            default -> arena.allocateFrom(JAVA_INT, ((Number) value).intValue());
          });
    } else if (value == null) {
      CL.clSetKernelArg(entry, nextArgument++, Sizeof.cl_mem, null);
      pass(arena.allocate(JAVA_INT));
    } else {
      Buffer buffer = buffers.computeIfAbsent(value, array -> upload(ArrayBytes.of(array, arena)));
      if (capture.written()) {
        written.put(value, buffer);
      }
      pass(buffer.memory());
      pass(arena.allocateFrom(JAVA_INT, Array.getLength(value)));
    }
  }

  private void pass(MemorySegment value) {
    CL.clSetKernelArg(entry, nextArgument++, value.byteSize(), Pointer.to(value.asByteBuffer()));
  }

  private void pass(cl_mem memory) {
    CL.clSetKernelArg(entry, nextArgument++, Sizeof.cl_mem, Pointer.to(memory));
  }

  private cl_mem allocate(long bytes) {
    // OpenCL has no empty buffers.
    cl_mem memory =
        CL.clCreateBuffer(
            connection.context(), CL.CL_MEM_READ_WRITE, Math.max(bytes, 1), null, null);
    allocated.add(memory);
    return memory;
  }

  private Buffer upload(MemorySegment bytes) {
    cl_mem memory = allocate(bytes.byteSize());
    for (long at = 0; at < bytes.byteSize(); at += CHUNK) {
      long size = Math.min(CHUNK, bytes.byteSize() - at);
      Pointer chunk = Pointer.to(bytes.asSlice(at, size).asByteBuffer());
      CL.clEnqueueWriteBuffer(connection.queue(), memory, true, at, size, chunk, 0, null, null);
    }
    return new Buffer(memory, bytes);
  }

  private MemorySegment download(cl_mem memory, long byteSize) {
    MemorySegment bytes = arena.allocate(byteSize, Long.BYTES);
    for (long at = 0; at < byteSize; at += CHUNK) {
      long size = Math.min(CHUNK, byteSize - at);
      Pointer chunk = Pointer.to(bytes.asSlice(at, size).asByteBuffer());
      CL.clEnqueueReadBuffer(connection.queue(), memory, true, at, size, chunk, 0, null, null);
    }
    return bytes;
  }

  private void release() {
    while (!allocated.isEmpty()) {
      CL.clReleaseMemObject(allocated.removeLast());
    }
  }

  @Override
  public void close() {
    try (arena) {
      release();
    }
  }
}
