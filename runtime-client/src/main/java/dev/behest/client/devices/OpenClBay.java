package dev.behest.client.devices;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.behest.codegen.kernel.Formula;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.hook.Reduction;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;

/** A bay of an OpenCL device. */
final class OpenClBay implements Device.Bay {
  /** So many partial results are quicker to fetch than to fold once more. */
  private static final int MOST_FETCHED = 2048;

  private static final long FETCHED_BYTES =
      (long) Long.BYTES * (Kernel.FIRST_PARTIAL + MOST_FETCHED);

  /** Where folds leave what the next one reads. */
  private static final int SPARE = Kernel.FIRST_PARTIAL + OpenClProgram.MOST_PARTIALS;

  /** The part of a device's memory that one bay may fill with arrays that are no longer in use. */
  private static final int KEPT_SHARE = 32;

  private final Deque<Runnable> releases = new ArrayDeque<>();
  private final cl_command_queue queue;
  private final cl_mem results;
  private final MemorySegment fetched;
  private final DeviceHeap heap;
  private final Stowage stowage;
  private Reduction reduction = Reduction.NONE;
  private int partials;
  private boolean hasFaulted = true;
  private boolean hasFailedCheck;

  // The queue's replacement needs OpenCL 2.0, which macOS lacks.
  @SuppressWarnings("deprecation")
  OpenClBay(cl_context context, cl_device_id device, long memoryBytes, long largestBuffer) {
    stowage = new Stowage(memoryBytes / KEPT_SHARE);
    try {
      cl_command_queue made = CL.clCreateCommandQueue(context, device, 0, null);
      releases.push(() -> CL.clReleaseCommandQueue(made));
      cl_mem buffer =
          CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, 2L * Long.BYTES * SPARE, null, null);
      releases.push(() -> CL.clReleaseMemObject(buffer));
      Pinned pinned = new Pinned(context, made, FETCHED_BYTES);
      releases.push(pinned::close);
      heap = new DeviceHeap(context, made, largestBuffer);
      releases.push(heap::close);
      releases.push(() -> CL.clFinish(made));
      queue = made;
      results = buffer;
      fetched = pinned.bytes();
    } catch (CLException e) {
      close();
      throw e;
    }
  }

  @Override
  public void launch(Device.Program program, Inputs inputs) {
    OpenClProgram built = (OpenClProgram) program;
    if (hasFaulted) {
      fetched.set(JAVA_LONG, 0, 0);
      CL.clEnqueueWriteBuffer(
          queue, results, true, 0, Long.BYTES, DeviceHeap.pointerTo(fetched), 0, null, null);
      hasFaulted = false;
    }
    Formula.Launch launch = stowage.stow(built.kernel(), inputs);
    heap.send(stowage.takeUnsent(), stowage.end());
    boolean isEmpty = inputs.n() == 0 || inputs.columns() == 0;
    for (Formula check : isEmpty ? List.<Formula>of() : built.kernel().checks()) {
      hasFailedCheck = hasFailedCheck || !check.passes(launch);
    }
    if (hasFailedCheck) {
      return;
    }
    reduction = inputs.reduction();
    partials = built.launch(queue, heap.memory(), results, launch.words(), inputs);
    if (partials > MOST_FETCHED) {
      int fewer = built.fold(queue, results, Kernel.FIRST_PARTIAL, partials, SPARE);
      partials = built.fold(queue, results, SPARE, fewer, Kernel.FIRST_PARTIAL);
    }
  }

  @Override
  public OptionalLong await() {
    long size = (long) Long.BYTES * (Kernel.FIRST_PARTIAL + partials);
    CL.clEnqueueReadBuffer(
        queue, results, true, 0, size, DeviceHeap.pointerTo(fetched), 0, null, null);
    hasFaulted = fetched.get(JAVA_LONG, 0) != 0 || hasFailedCheck;
    hasFailedCheck = false;
    long[] parts =
        fetched
            .asSlice(0, size)
            .asSlice((long) Long.BYTES * Kernel.FIRST_PARTIAL)
            .toArray(JAVA_LONG);
    return hasFaulted ? OptionalLong.empty() : OptionalLong.of(reduction.combine(parts, partials));
  }

  @Override
  public boolean isCrowded() {
    return stowage.isCrowded();
  }

  @Override
  public Runnable unload() {
    Runnable storeArrays = heap.fetch(stowage.written());
    return () -> {
      storeArrays.run();
      stowage.updateFields();
    };
  }

  @Override
  public void clear() {
    stowage.clear();
    heap.clear();
  }

  @Override
  public void close() {
    while (!releases.isEmpty()) {
      try {
        releases.pop().run();
      } catch (CLException e) {
        // A device that has failed may refuse, and the rest must still go.
      }
    }
  }
}
