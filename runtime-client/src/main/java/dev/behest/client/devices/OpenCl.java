package dev.behest.client.devices;

import dev.behest.protocol.data.Directories;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Loads JOCL and finds the devices. */
final class OpenCl {
  private static final String TEMP_DIRECTORY = "java.io.tmpdir";

  private OpenCl() {}

  /** Returns the usable devices, CPUs last. Having no OpenCL is normal, and earns no note. */
  static synchronized List<Device> devices(Path privateDirectory, Consumer<String> notes) {
    if (!isInstalled()) {
      return List.of();
    }
    try {
      SignalGuard.switchOffPoclHandler();
      load(privateDirectory);
    } catch (IOException e) {
      notes.accept("OpenCL is not used, because " + privateDirectory + " cannot be written: " + e);
      return List.of();
    } catch (LinkageError e) {
      String reason = e.toString().lines().findFirst().orElse("");
      notes.accept(
          "OpenCL is not used, because JOCL did not load from " + privateDirectory + ": " + reason);
      return List.of();
    }
    return SignalGuard.during(() -> find(new KernelCache(privateDirectory.resolve("kernels"))));
  }

  /**
   * Asked first because JOCL, when it finds no OpenCL, says so on the program's standard output.
   */
  @SuppressWarnings("restricted")
  static boolean isInstalled() {
    String system = System.getProperty("os.name", "");
    String library =
        system.startsWith("Windows")
            ? "OpenCL.dll"
            : system.startsWith("Mac")
                ? "/System/Library/Frameworks/OpenCL.framework/Versions/Current/OpenCL"
                : "libOpenCL.so.1";
    try {
      SymbolLookup.libraryLookup(library, Arena.global());
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static List<Device> find(KernelCache cache) {
    List<Device> devices = new ArrayList<>();
    for (cl_platform_id platform : platforms()) {
      try {
        for (cl_device_id id : deviceIds(platform)) {
          if (OpenClDevice.isUsable(id)) {
            devices.add(new OpenClDevice(platform, id, cache));
          }
        }
      } catch (CLException e) {
        // A driver that is installed without its hardware reports that as an error.
      }
    }
    devices.sort(Comparator.comparing(Device::isCpu));
    return devices;
  }

  /**
   * JOCL unpacks its library into the temp directory under a fixed name, and loads whatever is
   * already there. It has no setting for that, so the property is changed for a moment. A fresh
   * directory also keeps two clients from loading each other's half-written file.
   */
  private static void load(Path privateDirectory) throws IOException {
    Directories.createPrivate(privateDirectory);
    Path fresh = Files.createTempDirectory(privateDirectory, "jocl").toAbsolutePath();
    String usual = System.setProperty(TEMP_DIRECTORY, fresh.toString());
    try {
      CL.setExceptionsEnabled(true);
    } finally {
      System.setProperty(TEMP_DIRECTORY, usual);
      deleteIfPossible(fresh.toFile());
    }
  }

  /** Windows keeps a loaded library from being deleted. */
  private static void deleteIfPossible(File file) {
    File[] children = file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      deleteIfPossible(child);
    }
    file.delete();
  }

  private static cl_platform_id[] platforms() {
    try {
      int[] count = new int[1];
      CL.clGetPlatformIDs(0, null, count);
      var platforms = new cl_platform_id[count[0]];
      CL.clGetPlatformIDs(platforms.length, platforms, null);
      return platforms;
    } catch (CLException e) {
      return new cl_platform_id[0]; // The loader is installed, but no driver.
    }
  }

  private static cl_device_id[] deviceIds(cl_platform_id platform) {
    int[] count = new int[1];
    CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count);
    var ids = new cl_device_id[count[0]];
    CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null);
    return ids;
  }
}
