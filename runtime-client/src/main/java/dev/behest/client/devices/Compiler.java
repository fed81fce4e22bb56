package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/**
 * Has a driver build kernels for one device, or load those that it has built before.
 *
 * @param driver names the device and the version of its driver
 */
record Compiler(cl_device_id device, String driver, KernelCache cache) {
  /** A signal can still spoil a build in the moment before the {@link SignalGuard} acts. */
  private static final int ATTEMPTS = 10;

  List<cl_kernel> build(cl_context context, Kernel kernel) {
    String key = String.join("\n", driver, kernel.buildOptions(), kernel.source());
    byte[] binary = cache.read(key);
    if (binary.length > 0) {
      try {
        return load(context, kernel, binary);
      } catch (CLException e) {
        // The driver has changed under the same name.
      }
    }
    for (int attempt = 1; ; attempt++) {
      try {
        return compile(context, kernel, key);
      } catch (DeviceException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private List<cl_kernel> load(cl_context context, Kernel kernel, byte[] binary) {
    cl_program program =
        CL.clCreateProgramWithBinary(
            context,
            1,
            new cl_device_id[] {device},
            new long[] {binary.length},
            new byte[][] {binary},
            null,
            null);
    try {
      return link(program, kernel);
    } finally {
      CL.clReleaseProgram(program);
    }
  }

  private List<cl_kernel> compile(cl_context context, Kernel kernel, String key) {
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {kernel.source()}, null, null);
    try {
      List<cl_kernel> functions = link(program, kernel);
      cache.write(key, binaryOf(program));
      return functions;
    } catch (CLException e) {
      String log =
          Query.text(
              (size, value, sizeOut) ->
                  CL.clGetProgramBuildInfo(
                      program, device, CL.CL_PROGRAM_BUILD_LOG, size, value, sizeOut));
      throw new DeviceException("the driver did not build the kernel: " + log, e);
    } finally {
      CL.clReleaseProgram(program);
    }
  }

  /** A kernel holds on to its program. */
  private List<cl_kernel> link(cl_program program, Kernel kernel) {
    CL.clBuildProgram(program, 1, new cl_device_id[] {device}, kernel.buildOptions(), null, null);
    return (kernel.shape() == Kernel.Shape.REDUCTION
            ? Stream.of(Kernel.ENTRY, Kernel.FOLD)
            : Stream.of(Kernel.ENTRY))
        .map(name -> CL.clCreateKernel(program, name, null))
        .toList();
  }

  private static byte[] binaryOf(cl_program program) {
    long length =
        Query.number(
            (size, value, sizeOut) ->
                CL.clGetProgramInfo(program, CL.CL_PROGRAM_BINARY_SIZES, size, value, sizeOut));
    byte[] binary = new byte[(int) length];
    if (length > 0) {
      ByteBuffer direct = ByteBuffer.allocateDirect(binary.length);
      CL.clGetProgramInfo(
          program, CL.CL_PROGRAM_BINARIES, Sizeof.POINTER, Pointer.to(Pointer.to(direct)), null);
      direct.get(binary);
    }
    return binary;
  }
}
