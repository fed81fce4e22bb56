package dev.behest.protocol;

/** Where a job's P portions run. */
public enum DeviceChoice {
  /** On a device where there is one and it is faster, otherwise on the client's slots. */
  AUTO,
  /** Always on the client's slots. */
  JAVA,
  /** Always on an OpenCL device, a CPU one too. A portion that cannot run there fails. */
  OPENCL
}
