package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Kernel.Need;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
     * Returns the sum, or 0 if the kernel makes none. Returns nothing if an iteration would throw.
     * In that case, and on failure, no array has changed. One run at a time on each device.
     */
    OptionalLong run(int n, @Nullable Object[] captures);
  }
}
