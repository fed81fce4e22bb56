package dev.behest.client.devices;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.behest.client.devices.OpenClDevice.Connection;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Shape;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** One run of a kernel: its arguments go to the device, and what it wrote comes back. */
final class Launch implements AutoCloseable {
  /** Enough work items to fill any device, and few enough partial results to combine here. */
  private static final int MOST_PARTIALS = 1 << 18;

  /** A group of a grid is this many columns wide, which a GPU reads in one go. */
  private static final int GROUP_COLUMNS = 32;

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
  OptionalLong run(Kernel kernel, long groupSize, Inputs inputs) {
    long[] group =
        kernel.shape() == Shape.GRID
            ? new long[] {
              Math.min(groupSize, GROUP_COLUMNS), Math.ceilDiv(groupSize, GROUP_COLUMNS)
            }
            : new long[] {groupSize};
    long[] items =
        switch (kernel.shape()) {
          case RANGE -> new long[] {inputs.n()};
          case GRID -> new long[] {inputs.columns(), inputs.n()};
          case REDUCTION -> new long[] {Math.min(inputs.n(), MOST_PARTIALS)};
        };
    Arrays.setAll(items, i -> Math.ceilDiv(Math.max(1, items[i]), group[i]) * group[i]);
    long partialBytes = kernel.shape() == Shape.REDUCTION ? Long.BYTES * items[0] : 0;

    HeapImage image = new HeapImage(inputs, kernel.written(), arena);
    cl_mem faulted = upload(arena.allocate(JAVA_INT)).memory();
    cl_mem partials = allocate(partialBytes);
    cl_mem heap = upload(image.bytes()).memory();
    pass(arena.allocateFrom(JAVA_INT, inputs.n()));
    pass(arena.allocateFrom(JAVA_INT, inputs.columns()));
    List.of(faulted, partials, heap).forEach(this::pass);
    for (int i = 0; i < inputs.captures().size(); i++) {
      passCapture(inputs.captures().get(i), kernel.written().contains(i), image, heap);
    }
    CL.clEnqueueNDRangeKernel(
        connection.queue(), entry, items.length, null, items, group, 0, null, null);

    if (download(faulted, Integer.BYTES).get(JAVA_INT, 0) != 0) {
      return OptionalLong.empty();
    }
    long[] parts = download(partials, partialBytes).toArray(JAVA_LONG);
    // Nothing changes until all has arrived, so that Java can still take over after a failure.
    MemorySegment objects = download(heap, image.writableBytes());
    var arrays = new IdentityHashMap<Object, MemorySegment>();
    written.forEach(
        (array, buffer) -> arrays.put(array, download(buffer.memory(), buffer.sent().byteSize())));
    release();
    image.update(objects);
    written.forEach(
        (array, buffer) ->
            ArrayBytes.update(array, buffer.sent(), Objects.requireNonNull(arrays.get(array))));
    return OptionalLong.of(inputs.reduction().combine(parts, parts.length));
  }

  private void passCapture(Inputs.Value capture, boolean isWritten, HeapImage image, cl_mem heap) {
    Object value = capture.content();
    if (value != null && capture.type().isPrimitive()) {
      MemorySegment bytes = arena.allocate(Scalars.sizeOf(capture.type()), Long.BYTES);
      Scalars.write(value, bytes, 0);
      pass(bytes);
      return;
    }
    Long offset = value == null ? null : image.offsetOf(value);
    if (value == null) {
      CL.clSetKernelArg(entry, nextArgument++, Sizeof.cl_mem, null);
    } else if (offset != null) {
      pass(heap);
    } else {
      Buffer buffer = buffers.computeIfAbsent(value, array -> upload(ArrayBytes.of(array, arena)));
      if (isWritten) {
        written.put(value, buffer);
      }
      pass(buffer.memory());
    }
    pass(arena.allocateFrom(JAVA_LONG, offset == null ? 0L : offset));
    pass(arena.allocateFrom(JAVA_INT, value == null ? 0 : HeapImage.lengthOf(value)));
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
