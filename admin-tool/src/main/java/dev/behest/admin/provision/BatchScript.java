package dev.behest.admin.provision;

import dev.behest.admin.home.Installation;
import dev.behest.admin.launch.ProcessOptions;
import dev.behest.admin.view.Words;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The script of one Slurm client, and the site's options that go into it. */
final class BatchScript {
  /** Slurm may signal up to a minute earlier than this. A client leaves within 6 s. */
  private static final int WARNING_SECONDS = 20;

  private static final int MAX_SETUP_BYTES = 1 << 20;

  @Option(names = "--partition", paramLabel = "NAME", description = "As for sbatch.")
  private @Nullable String partition;

  @Option(names = "--account", paramLabel = "NAME", description = "As for sbatch.")
  private @Nullable String account;

  @Option(
      names = "--time",
      paramLabel = "TIME",
      description = "As for sbatch. A client leaves shortly before it, and another is submitted.")
  private @Nullable String time;

  @Option(names = "--gpus", paramLabel = "[TYPE:]N", description = "GPUs for each client.")
  private @Nullable String gpus;

  @Option(
      names = "--sbatch",
      paramLabel = "OPTION",
      parameterConsumer = ProcessOptions.AnyText.class,
      description = "Any other option of sbatch, as in --sbatch=--qos=long.")
  private List<String> others = new ArrayList<>();

  @Option(
      names = "--setup",
      paramLabel = "FILE",
      description = "Shell commands to run before the client, such as 'module load'.")
  private @Nullable Path setup;

  String text(ClientShape shape, List<String> client, Path logs) throws IOException {
    List<String> lines = new ArrayList<>();
    // 'module' is a function that only a login shell is sure to have.
    lines.add(setup == null ? "#!/bin/bash" : "#!/bin/bash -l");
    directive(lines, "nodes", 1);
    directive(lines, "ntasks", 1);
    directive(lines, "cpus-per-task", shape.cpus());
    directive(lines, "mem", shape.memory);
    directive(lines, "gres", gpus == null || gpus.equals("0") ? null : "gpu:" + gpus);
    directive(lines, "partition", partition);
    directive(lines, "account", account);
    directive(lines, "time", time);
    directive(lines, "signal", "B:TERM@" + WARNING_SECONDS);
    directive(lines, "output", logs.toString().replace("%", "%%") + "/" + Slurm.logName("%j"));
    lines.add("#SBATCH --no-requeue");
    for (String option : others) {
      if (!option.matches("-\\P{Cc}*")) {
        throw new RefusedException(
            "--sbatch takes one line that starts with '-', as in --sbatch=--qos=long.");
      }
      lines.add("#SBATCH " + option);
    }
    lines.add("");
    lines.add("export JAVA_HOME=" + quoted(System.getProperty("java.home")));
    if (setup != null) {
      lines.addAll(linesOf(setup));
    }
    lines.add(
        "exec sh %s %s --name=%s"
            .formatted(
                quoted(Installation.launcher().toString()),
                client.stream().map(BatchScript::quoted).collect(Collectors.joining(" ")),
                Slurm.clientName("\"$SLURM_JOB_ID\"")));
    return String.join("\n", lines) + "\n";
  }

  private static void directive(List<String> lines, String name, @Nullable Object value) {
    if (value != null) {
      String text = value.toString();
      if (!text.matches("[^\\p{Cc}\"\\\\]+")) {
        throw new RefusedException(
            "Slurm cannot be given '%s' as --%s.".formatted(Words.printable(text), name));
      }
      lines.add("#SBATCH --" + name + "=" + (isPlain(text) ? text : '"' + text + '"'));
    }
  }

  /** Takes the file as any editor saves it. The empty last line ends a trailing backslash. */
  private static List<String> linesOf(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_SETUP_BYTES) {
      throw new RefusedException("--setup " + file + " must be a shell script of at most 1 MB.");
    }
    try {
      String text = Files.readString(file).replaceFirst("^\uFEFF", "");
      if (text.indexOf(0) < 0) {
        return (text.stripTrailing() + "\n\n").lines().toList();
      }
    } catch (CharacterCodingException e) {
      // Said below.
    }
    throw new RefusedException("--setup " + file + " is not UTF-8 text. Save it as that.");
  }

  private static String quoted(String word) {
    return isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static boolean isPlain(String word) {
    return word.matches("[\\w%+,./:=@-]+");
  }
}
