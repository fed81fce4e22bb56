package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.Set;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** An OpenCL device. Its context, which takes device memory, is made with the first kernel. */
final class OpenClDevice implements Device {
  /** One size for all launches, since some drivers compile again for each. */
  private static final long GROUP_SIZE = 128;

  private static final long IEEE = CL.CL_FP_DENORM | CL.CL_FP_INF_NAN | CL.CL_FP_ROUND_TO_NEAREST;

  /** Releases a program once its job's classes are gone. */
  private static final Cleaner CLEANER = Cleaner.create();

  record Connection(cl_context context, cl_command_queue queue) {}

  private final cl_platform_id platform;
  private final cl_device_id id;
  private final String name;
  private final Compiler compiler;
  private final boolean cpu;
  private final Set<Need> abilities = EnumSet.noneOf(Need.class);
  private @Nullable Connection connection;

  OpenClDevice(cl_platform_id platform, cl_device_id id, KernelCache cache) {
    this.platform = platform;
    this.id = id;
    name = Query.text(info(id, CL.CL_DEVICE_NAME));
    String versions =
        Query.text(info(id, CL.CL_DEVICE_VERSION))
            + " "
            + Query.text(info(id, CL.CL_DRIVER_VERSION));
    compiler = new Compiler(id, name + " " + versions, cache);
    cpu = has(CL.CL_DEVICE_TYPE, CL.CL_DEVICE_TYPE_CPU);
    if (Query.text(info(id, CL.CL_DEVICE_EXTENSIONS)).contains("cl_khr_fp64")
        && has(CL.CL_DEVICE_DOUBLE_FP_CONFIG, IEEE)) {
      abilities.add(Need.DOUBLES);
    }
    if (has(CL.CL_DEVICE_SINGLE_FP_CONFIG, IEEE)) {
      abilities.add(Need.EXACT_FLOATS);
    }
    if (has(CL.CL_DEVICE_SINGLE_FP_CONFIG, CL.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)) {
      abilities.add(Need.EXACT_FLOAT_DIVISION);
    }
  }

  /** Whether it can build source, has longs and exact arithmetic, and orders bytes as we do. */
  static boolean isUsable(cl_device_id id) {
    boolean littleEndian = Query.number(info(id, CL.CL_DEVICE_ENDIAN_LITTLE)) != 0;
    return Query.number(info(id, CL.CL_DEVICE_AVAILABLE)) != 0
        && Query.number(info(id, CL.CL_DEVICE_COMPILER_AVAILABLE)) != 0
        && Query.text(info(id, CL.CL_DEVICE_PROFILE)).equals("FULL_PROFILE")
        && littleEndian == ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
  }

  private boolean has(int parameter, long bits) {
    return (Query.number(info(id, parameter)) & bits) == bits;
  }

  private static Query info(cl_device_id id, int parameter) {
    return (size, value, sizeOut) -> CL.clGetDeviceInfo(id, parameter, size, value, sizeOut);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isCpu() {
    return cpu;
  }

  @Override
  public Set<Need> abilities() {
    return abilities;
  }

  @Override
  public Program build(Kernel kernel) {
    Connection connection = SignalGuard.during(this::connection);
    cl_kernel entry = SignalGuard.during(() -> compiler.build(connection.context(), kernel));
    var program = new Built(connection, kernel, entry);
    CLEANER.register(program, () -> CL.clReleaseKernel(entry));
    return program;
  }

  // Its replacement needs OpenCL 2.0, which macOS lacks.
  @SuppressWarnings("deprecation")
  private synchronized Connection connection() {
    if (connection == null) {
      var properties = new cl_context_properties();
      properties.addProperty(CL.CL_CONTEXT_PLATFORM, platform);
      cl_context context =
          CL.clCreateContext(properties, 1, new cl_device_id[] {id}, null, null, null);
      connection = new Connection(context, CL.clCreateCommandQueue(context, id, 0, null));
    }
    return connection;
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      CL.clReleaseCommandQueue(connection.queue());
      CL.clReleaseContext(connection.context());
      connection = null;
    }
  }

  private final class Built implements Program {
    private final Connection connection;
    private final Kernel kernel;
    private final cl_kernel entry;
    private final long groupSize;

    Built(Connection connection, Kernel kernel, cl_kernel entry) {
      this.connection = connection;
      this.kernel = kernel;
      this.entry = entry;
      long largest =
          Query.number(
              (size, value, sizeOut) ->
                  CL.clGetKernelWorkGroupInfo(
                      entry, id, CL.CL_KERNEL_WORK_GROUP_SIZE, size, value, sizeOut));
      groupSize = Long.highestOneBit(Math.min(GROUP_SIZE, largest));
    }

    @Override
    public OptionalLong run(Inputs inputs) {
      try (var launch = new Launch(connection, entry)) {
        return launch.run(kernel, groupSize, inputs);
      } finally {
        Reference.reachabilityFence(this);
      }
    }
  }
}
