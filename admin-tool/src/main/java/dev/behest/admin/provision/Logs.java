package dev.behest.admin.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.admin.view.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where other programs' output goes, until it is needed to explain a failure. */
final class Logs {
  private static final int TAIL_LINES = 8;

  private Logs() {}

  static String tail(Path log) {
    try {
      List<String> lines =
          new String(Files.readAllBytes(log), UTF_8)
              .lines()
              .filter(line -> !line.matches("\\s*|\\s+(at|\\.\\.\\.) .*"))
              .map(Words::printable)
              .toList();
      return "The end of %s:%n%s"
          .formatted(
              log,
              String.join(
                  System.lineSeparator(),
                  lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size())));
    } catch (IOException e) {
      return "It has left no "
          + log
          + ". It may have been cancelled, or its machine may not see that directory.";
    }
  }
}
