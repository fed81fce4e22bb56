package dev.behest.benchmarks.portions;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.stream.Stream;

/** A kernel with explicit transfers, which fails rather than fall back to Java's threads. */
abstract class AparapiKernel extends Kernel {
  private static final Device DEVICE =
      Stream.of(Device.TYPE.GPU, Device.TYPE.CPU)
          .flatMap(type -> OpenCLDevice.listDevices(type).stream())
          .findFirst()
          .orElseThrow();

  AparapiKernel() {
    setExplicit(true);
  }

  final void runLine(int items) {
    runOn(Range.create(DEVICE, Math.ceilDiv(items, 128) * 128, 128), 1);
  }

  final void runGrid(int columns, int rows, int passes) {
    runOn(
        Range.create2D(DEVICE, Math.ceilDiv(columns, 32) * 32, Math.ceilDiv(rows, 8) * 8, 32, 8),
        passes);
  }

  private void runOn(Range range, int passes) {
    execute(range, passes);
    if (!isRunningCL()) {
      throw new IllegalStateException("Aparapi has not used the device");
    }
  }
}
