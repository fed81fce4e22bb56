package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import java.util.OptionalLong;
import java.util.Set;

/** Something that runs kernels. Its failures are unchecked exceptions. */
interface Device {
  String name();

  boolean isCpu();

  Set<Need> abilities();

  /** Takes seconds. May be called while a program runs. */
  Program build(Kernel kernel);

  void close();

  /** A built kernel. */
  interface Program {
    /**
     * Returns what the terms combine to, or nothing if an iteration would throw. In that case, and
     * on failure, nothing has changed. One run at a time on each device.
     */
    OptionalLong run(Inputs inputs);
  }
}
