package dev.behest.admin.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one program printed. */
record Transcript(List<String> lines) {
  static final String HEADING = "seed ";
  static final Transcript NONE = new Transcript(List.of());

  static Map<Long, Transcript> bySeed(String output) {
    Map<Long, Transcript> all = new HashMap<>();
    List<String> current = new ArrayList<>();
    for (String line : output.lines().toList()) {
      if (line.startsWith(HEADING)) {
        current = new ArrayList<>();
        all.put(Long.valueOf(line.substring(HEADING.length())), new Transcript(current));
      } else {
        current.add(line);
      }
    }
    return all;
  }

  @Override
  public String toString() {
    return String.join("\n", lines).indent(2);
  }
}
