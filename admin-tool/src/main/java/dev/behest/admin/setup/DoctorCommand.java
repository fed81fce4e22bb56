package dev.behest.admin.setup;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import dev.behest.admin.home.Home;
import dev.behest.admin.home.Installation;
import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.client.devices.Devices;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.Directories;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest doctor}. */
@Command(
    name = "doctor",
    description = {
      "Check the JDK, the home, OpenCL, the key and the way to the server, and say how to mend each.",
      "The exit code is 1 if there is a fault."
    })
public final class DoctorCommand implements Callable<Integer> {
  /** Before this, G1 may move an array that a driver is reading (JDK-8377811). */
  private static final Runtime.Version SAFE_FOR_DEVICES = Runtime.Version.parse("25.0.3");

  private interface Check {
    Finding run() throws IOException;
  }

  @Mixin private ServerOptions server;

  @Option(names = "--json", description = "Print JSON, for programs.")
  private boolean json;

  private final Map<String, Finding> findings = new LinkedHashMap<>();

  DoctorCommand() {}

  @Override
  public Integer call() {
    check("jdk", DoctorCommand::jdk);
    check("start", DoctorCommand::start);
    check("home", DoctorCommand::home);
    check("opencl", DoctorCommand::openCl);
    check("key", this::key);
    check("server", this::server);
    if (json) {
      Json.print(Json.array(List.copyOf(findings.keySet()), this::toJson));
    } else {
      Table table = new Table();
      findings.forEach(
          (name, finding) -> {
            table.row(finding.verdict(), name, finding.found());
            if (finding.mend() != null) {
              table.row("", "", finding.mend());
            }
          });
      Terminal.answer(table.toString());
    }
    return findings.values().stream().anyMatch(it -> it.verdict() == Finding.Verdict.FAULT) ? 1 : 0;
  }

  private JsonElement toJson(String name) {
    Finding it = requireNonNull(findings.get(name));
    return Json.of(
        "id", name, "verdict", Words.of(it.verdict()), "found", it.found(), "mend", it.mend());
  }

  /** A refusal says how to mend it. */
  private void check(String name, Check check) {
    try {
      findings.put(name, check.run());
    } catch (RefusedException e) {
      findings.put(name, Finding.fault(String.valueOf(e.getMessage()), null));
    } catch (IOException e) {
      findings.put(
          name, Finding.fault(e.toString(), "Set BEHEST_HOME to a directory that you can write."));
    }
  }

  private static Finding jdk() {
    String found = Runtime.version() + " in " + System.getProperty("java.home");
    if (ToolProvider.getSystemJavaCompiler() == null) {
      return Finding.note(
          found + " has no compiler.", "To run .java files, point JAVA_HOME at a full JDK.");
    }
    return Runtime.version().compareTo(SAFE_FOR_DEVICES) < 0
        ? Finding.note(found, "To use a device, update it to " + SAFE_FOR_DEVICES + " or later.")
        : Finding.ok(found);
  }

  private static Finding start() {
    return System.getProperty("behest.aot") != null
        ? Finding.ok("The JVM starts from its cache.")
        : Finding.note(
            "The JVM starts without its cache, which is slower.",
            "Run %s once, with no JAVA_TOOL_OPTIONS set (not on Windows)."
                .formatted(Installation.launcher().resolveSibling("rehearse")));
  }

  private static Finding home() throws IOException {
    Home home = Home.current();
    Path code = home.code().directory();
    Files.delete(Files.createTempFile(code, "doctor", ""));
    long megabytes = Files.getFileStore(code).getUsableSpace() >> 20;
    String found = "%s, with %,d MB free".formatted(home.root(), megabytes);
    return megabytes < 1024
        ? Finding.note(found, "Make room, or set BEHEST_HOME to a larger disk.")
        : Finding.ok(found);
  }

  private static Finding openCl() {
    List<String> problems = new ArrayList<>();
    try (Devices devices = new Devices(Home.current().nativeLibraries(), problems::add)) {
      List<DeviceInfo> found = devices.list();
      String names = found.stream().map(DeviceInfo::name).collect(Collectors.joining(", "));
      String driver = "Install the GPU maker's OpenCL driver. 'clinfo -l' must list the device.";
      if (!problems.isEmpty()) {
        return Finding.fault(
            problems.getFirst(), "Set BEHEST_HOME to a writable disk that is not mounted noexec.");
      } else if (found.isEmpty()) {
        return Finding.note(
            "No device, so Parallel loops run on the cores.",
            Devices.hasOpenCl()
                ? driver
                : "For a GPU, install its driver and the OpenCL loader (ocl-icd-libopencl1 on Debian).");
      }
      return found.stream().allMatch(DeviceInfo::isCpu)
          ? Finding.note(names + ": only a CPU, which needs --device opencl.", driver)
          : Finding.ok(names);
    }
  }

  private Finding key() throws IOException {
    Path file = server.keyFile();
    if (!Files.exists(file) && server.address() == null && file.equals(Home.current().keyFile())) {
      return Finding.ok("None yet. A server makes one when it first starts.");
    }
    ClusterKey.read(file);
    return Directories.isPosix()
            && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)
        ? Finding.fault(
            "Every user may read " + file + ", and so run code on the clients.",
            "Run: chmod 600 \"" + file + "\"")
        : Finding.ok(file.toString());
  }

  private Finding server() throws IOException {
    Address address = server.address() != null ? server.address() : new Stores(server).homeServer();
    if (address == null) {
      return Finding.ok(
          "None is running on this home. 'run' needs none, and --server checks another.");
    }
    try {
      List<Server.Client> clients = server.connect(address).clients();
      int slots = clients.stream().mapToInt(Server.Client::slots).sum();
      return slots == 0
          ? Finding.note(
              address + " answers, and has no clients.", "Start one with 'behest client'.")
          : Finding.ok("%s answers. Slots on its clients: %d.".formatted(address, slots));
    } catch (RefusedException.Unreachable | RemoteException e) {
      return Finding.fault(
          String.valueOf(e.getMessage()),
          "From another machine, the server needs --bind 0.0.0.0, and its port open in any firewall.");
    }
  }
}
