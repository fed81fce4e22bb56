package dev.behest.protocol;

import java.io.Serializable;

/** An OpenCL device of a client. */
public record DeviceInfo(String name, boolean isCpu) implements Serializable {
  /** Whether a job's portions may run there. */
  public boolean serves(DeviceChoice choice) {
    return choice == DeviceChoice.OPENCL || (choice == DeviceChoice.AUTO && !isCpu);
  }
}
