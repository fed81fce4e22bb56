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

  /** Takes seconds. May be called while programs run. */
  Program build(Kernel kernel);

  Bay openBay();

  void close();

  /** A built kernel. */
  interface Program {}

  /**
   * A queue and some memory on the device, for one thread at a time. Arrays stay there from launch
   * to launch, and nothing in Java changes until they are unloaded and stored.
   */
  interface Bay {
    /** Sends what is not there yet, and starts the kernel. */
    void launch(Program program, Inputs inputs);

    /**
     * Waits for all launches. Returns what the terms of the last combine to, or nothing if an
     * iteration of any would throw.
     */
    OptionalLong await();

    /** Whether later launches have brought so many more arrays that it is time to unload. */
    boolean isCrowded();

    /**
     * Fetches what the kernels may have changed, and returns what stores that in Java's objects.
     */
    Runnable unload();

    /** Forgets all arrays but the constant ones. */
    void clear();

    void close();
  }
}
