package dev.behest.admin.launch;

import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.program.Program;
import dev.behest.client.process.JvmSettings;
import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.Transfers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that become part of a job. */
final class JobOptions {
  @Mixin ServerOptions server;
  @Mixin SharedPaths shared;

  @Option(
      names = "--device",
      paramLabel = "auto|java|opencl",
      description =
          "Where P portions run (default: auto). 'opencl' fails if one cannot run on a device.")
  DeviceChoice device = DeviceChoice.AUTO;

  @Option(names = "--trace", description = "Record every order.")
  private boolean trace;

  @Option(
      names = "-D",
      paramLabel = "name=value",
      mapFallbackValue = "",
      description = "A system property, which holds on every client.")
  Map<String, String> properties = new LinkedHashMap<>();

  private final Map<String, String> inherited = new HashMap<>();

  /** Takes on an application's settings, in this JVM and in the job. A {@code -D} goes first. */
  void inherit(JobSpec.Defaults settings) {
    inherited.putAll(settings.properties());
    inherited.forEach(System.getProperties()::putIfAbsent);
    Locale.setDefault(Locale.forLanguageTag(settings.locale()));
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(settings.formatLocale()));
    TimeZone.setDefault(TimeZone.getTimeZone(settings.timeZone()));
  }

  /** Uploads the program's code, and returns the job. */
  JobSpec upload(JobId id, Program program, JobSpec.Entry entry, Server to) throws IOException {
    Map<String, String> all = new LinkedHashMap<>(inherited);
    all.putAll(properties);
    if (!shared.paths(true).isEmpty()) {
      all.put(JobSpec.SHARED_PATHS, String.join(File.pathSeparator, shared.names(true)));
    }
    List<DataId> code = new ArrayList<>();
    for (Path jar : program.jars()) {
      code.add(new Transfers(to).uploadCode(jar));
    }
    return new JobSpec(
        id,
        program.name(),
        code,
        program.procedureClasses(),
        entry,
        JvmSettings.current(all),
        device,
        trace);
  }
}
