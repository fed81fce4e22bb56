package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.Set;
import org.jocl.CL;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** An OpenCL device. Its context, which takes device memory, is made with the first kernel. */
final class OpenClDevice implements Device {
  private static final long IEEE = CL.CL_FP_DENORM | CL.CL_FP_INF_NAN | CL.CL_FP_ROUND_TO_NEAREST;

  private final cl_platform_id platform;
  private final cl_device_id id;
  private final String name;
  private final Compiler compiler;
  private final boolean cpu;
  private final Set<Need> abilities = EnumSet.noneOf(Need.class);
  private @Nullable cl_context context;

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

  /**
   * Whether it can build source, has longs and exact arithmetic, and is little-endian as we are.
   */
  static boolean isUsable(cl_device_id id) {
    return Query.number(info(id, CL.CL_DEVICE_AVAILABLE)) != 0
        && Query.number(info(id, CL.CL_DEVICE_COMPILER_AVAILABLE)) != 0
        && Query.text(info(id, CL.CL_DEVICE_PROFILE)).equals("FULL_PROFILE")
        && Query.number(info(id, CL.CL_DEVICE_ENDIAN_LITTLE)) != 0
        && ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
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
    cl_context made = SignalGuard.during(this::context);
    return new OpenClProgram(kernel, SignalGuard.during(() -> compiler.build(made, kernel)), id);
  }

  @Override
  public Bay openBay() {
    return new OpenClBay(
        context(),
        id,
        Query.number(info(id, CL.CL_DEVICE_GLOBAL_MEM_SIZE)),
        Query.number(info(id, CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE)));
  }

  private synchronized cl_context context() {
    if (context == null) {
      var properties = new cl_context_properties();
      properties.addProperty(CL.CL_CONTEXT_PLATFORM, platform);
      context = CL.clCreateContext(properties, 1, new cl_device_id[] {id}, null, null, null);
    }
    return context;
  }

  @Override
  public synchronized void close() {
    if (context != null) {
      CL.clReleaseContext(context);
      context = null;
    }
  }
}
