package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Shape;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** A built kernel. Its arguments are shared by all threads, so they launch it in turn. */
final class OpenClProgram implements Device.Program {
  /** Enough work items to fill any device. */
  static final int MOST_PARTIALS = 1 << 18;

  /** One size for all launches, since some drivers compile again for each. */
  private static final long GROUP_SIZE = 128;

  private static final long GRID_GROUP_SIZE = 256;

  /** A group of a grid is this many columns wide, which a GPU reads in one go. */
  private static final int GROUP_COLUMNS = 32;

  /** Releases a program once its job's classes are gone. */
  private static final Cleaner CLEANER = Cleaner.create();

  private final Kernel kernel;

  /** The entry, and for a reduction the fold. */
  private final List<cl_kernel> functions;

  private final long groupSize;

  OpenClProgram(Kernel kernel, List<cl_kernel> functions, cl_device_id device) {
    this.kernel = kernel;
    this.functions = functions;
    CLEANER.register(this, () -> functions.forEach(CL::clReleaseKernel));
    long largest = kernel.shape() == Shape.GRID ? GRID_GROUP_SIZE : GROUP_SIZE;
    for (cl_kernel function : functions) {
      Query size =
          (bytes, value, bytesOut) ->
              CL.clGetKernelWorkGroupInfo(
                  function, device, CL.CL_KERNEL_WORK_GROUP_SIZE, bytes, value, bytesOut);
      largest = Math.min(largest, Query.number(size));
    }
    groupSize = Long.highestOneBit(largest);
  }

  Kernel kernel() {
    return kernel;
  }

  /** Returns the number of partial results that it will leave. */
  synchronized int launch(
      cl_command_queue queue, cl_mem heap, cl_mem results, long[] words, Inputs inputs) {
    CL.clSetKernelArg(functions.getFirst(), 0, Sizeof.cl_mem, Pointer.to(heap));
    CL.clSetKernelArg(functions.getFirst(), 1, Sizeof.cl_mem, Pointer.to(results));
    long row = inputs.first() / Math.max(1, inputs.columns());
    long column = inputs.first() % Math.max(1, inputs.columns());
    if (column > 0) {
      launchPart(queue, words, row, row + 1, column);
      row++;
    }
    return launchPart(queue, words, row, inputs.n(), 0);
  }

  private int launchPart(cl_command_queue queue, long[] words, long from, long to, long column) {
    cl_kernel entry = functions.getFirst();
    words[0] = to;
    words[2] = (column << Integer.SIZE) | from;
    for (int i = 0; i * Kernel.WORDS_AN_ARGUMENT < words.length; i++) {
      long size = (long) Long.BYTES * Kernel.WORDS_AN_ARGUMENT;
      CL.clSetKernelArg(entry, 2 + i, size, Pointer.to(words).withByteOffset(i * size));
    }
    if (kernel.shape() == Shape.GRID) {
      long[] group = {Math.min(groupSize, GROUP_COLUMNS), Math.ceilDiv(groupSize, GROUP_COLUMNS)};
      start(queue, entry, new long[] {words[1] - column, to - from}, group);
      return 0;
    }
    boolean isReduction = kernel.shape() == Shape.REDUCTION;
    long[] items = {isReduction ? Math.min(to - from, MOST_PARTIALS) : to - from};
    start(queue, entry, items, new long[] {groupSize});
    return isReduction ? (int) items[0] : 0;
  }

  /** Combines {@code count} results into fewer, and returns how many that makes. */
  synchronized int fold(cl_command_queue queue, cl_mem results, int from, int count, int to) {
    cl_kernel fold = functions.getLast();
    CL.clSetKernelArg(fold, 0, Sizeof.cl_mem, Pointer.to(results));
    int[] numbers = {from, count, to};
    for (int i = 0; i < numbers.length; i++) {
      CL.clSetKernelArg(fold, 1 + i, Sizeof.cl_int, Pointer.to(new int[] {numbers[i]}));
    }
    long[] items = {Math.ceilDiv(count, Kernel.FOLDED)};
    start(queue, fold, items, new long[] {groupSize});
    return (int) items[0];
  }

  /** Rounds {@code items} up to whole groups. */
  private static void start(
      cl_command_queue queue, cl_kernel function, long[] items, long[] group) {
    Arrays.setAll(items, i -> Math.ceilDiv(Math.max(1, items[i]), group[i]) * group[i]);
    CL.clEnqueueNDRangeKernel(queue, function, items.length, null, items, group, 0, null, null);
  }
}
