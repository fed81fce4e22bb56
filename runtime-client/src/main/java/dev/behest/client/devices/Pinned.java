package dev.behest.client.devices;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_mem;

/** Host memory that a driver has locked, so that a device can copy it while other work goes on. */
final class Pinned {
  private final cl_command_queue queue;
  private final cl_mem memory;
  private final ByteBuffer mapped;

  Pinned(cl_context context, cl_command_queue queue, long size) {
    this.queue = queue;
    memory = CL.clCreateBuffer(context, CL.CL_MEM_ALLOC_HOST_PTR, size, null, null);
    try {
      mapped =
          CL.clEnqueueMapBuffer(
              queue, memory, true, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, size, 0, null, null, null);
    } catch (RuntimeException e) {
      CL.clReleaseMemObject(memory);
      throw e;
    }
  }

  /** Not to be touched after {@link #close}. */
  MemorySegment bytes() {
    return MemorySegment.ofBuffer(mapped);
  }

  void close() {
    try {
      CL.clEnqueueUnmapMemObject(queue, memory, mapped, 0, null, null);
      CL.clFinish(queue);
    } finally {
      CL.clReleaseMemObject(memory);
    }
  }
}
