package dev.behest.benchmarks.portions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** A queue and one kernel of {@code kernels.cl}, through JOCL, for one thread. */
public final class Handwork {
  private static final cl_device_id DEVICE = findDevice();
  private static final cl_context CONTEXT =
      CL.clCreateContext(null, 1, new cl_device_id[] {DEVICE}, null, null, null);
  private static final cl_program PROGRAM = build();

  private final cl_command_queue queue;
  private final cl_kernel kernel;

  @SuppressWarnings("deprecation") // Its replacement needs OpenCL 2.0.
  Handwork(String name) {
    queue = CL.clCreateCommandQueue(CONTEXT, DEVICE, 0, null);
    kernel = CL.clCreateKernel(PROGRAM, name, null);
  }

  /** Prints the device's kind and name. */
  public static void main(String[] args) {
    byte[] name = new byte[256];
    long[] type = new long[1];
    CL.clGetDeviceInfo(DEVICE, CL.CL_DEVICE_NAME, name.length, Pointer.to(name), null);
    CL.clGetDeviceInfo(DEVICE, CL.CL_DEVICE_TYPE, Sizeof.cl_long, Pointer.to(type), null);
    System.out.println(
        ((type[0] & CL.CL_DEVICE_TYPE_GPU) != 0 ? "GPU " : "CPU ")
            + new String(name, UTF_8).trim());
  }

  /** The first GPU, or else the first device. */
  private static cl_device_id findDevice() {
    int[] count = new int[1];
    CL.clGetPlatformIDs(0, null, count);
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    CL.clGetPlatformIDs(platforms.length, platforms, null);
    List<cl_device_id> found = new ArrayList<>();
    for (long type : List.of(CL.CL_DEVICE_TYPE_GPU, CL.CL_DEVICE_TYPE_ALL)) {
      for (cl_platform_id platform : platforms) {
        cl_device_id[] first = new cl_device_id[1];
        if (CL.clGetDeviceIDs(platform, type, 1, first, null) == CL.CL_SUCCESS) {
          found.add(first[0]);
        }
      }
    }
    CL.setExceptionsEnabled(true);
    return found.getFirst();
  }

  private static cl_program build() {
    try (InputStream in = requireNonNull(Handwork.class.getResourceAsStream("kernels.cl"))) {
      String[] source = {new String(in.readAllBytes(), UTF_8)};
      cl_program program = CL.clCreateProgramWithSource(CONTEXT, 1, source, null, null);
      CL.clBuildProgram(program, 0, null, "-w", null, null);
      return program;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static cl_mem bufferFor(Object array) {
    return CL.clCreateBuffer(CONTEXT, CL.CL_MEM_READ_WRITE, bytesOf(array), null, null);
  }

  void write(cl_mem buffer, Object array) {
    CL.clEnqueueWriteBuffer(
        queue, buffer, true, 0, bytesOf(array), pointerTo(array), 0, null, null);
  }

  void read(cl_mem buffer, Object array) {
    CL.clEnqueueReadBuffer(queue, buffer, true, 0, bytesOf(array), pointerTo(array), 0, null, null);
  }

  /**
   * Each argument is a buffer, an int or a double. One number of items makes a line, two a grid.
   */
  void launch(long[] items, Object... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      switch (arguments[i]) {
        case Integer number ->
            CL.clSetKernelArg(kernel, i, Sizeof.cl_int, Pointer.to(new int[] {number}));
        case Double number ->
            CL.clSetKernelArg(kernel, i, Sizeof.cl_double, Pointer.to(new double[] {number}));
        default -> CL.clSetKernelArg(kernel, i, Sizeof.cl_mem, Pointer.to((cl_mem) arguments[i]));
      }
    }
    long[] group = items.length == 1 ? new long[] {128} : new long[] {32, 8};
    long[] whole = new long[items.length];
    Arrays.setAll(whole, i -> Math.ceilDiv(items[i], group[i]) * group[i]);
    CL.clEnqueueNDRangeKernel(queue, kernel, whole.length, null, whole, group, 0, null, null);
  }

  private static long bytesOf(Object array) {
    return Array.getLength(array)
        * (array instanceof byte[] ? 1L : array instanceof int[] ? 4L : 8L);
  }

  private static Pointer pointerTo(Object array) {
    return switch (array) {
      case byte[] bytes -> Pointer.to(bytes);
      case int[] ints -> Pointer.to(ints);
      case long[] longs -> Pointer.to(longs);
      default -> Pointer.to((double[]) array);
    };
  }
}
