package dev.behest.admin.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one program printed.
 *
 * <p>The promise lets a line appear after a call that turns out to have failed. Lines that could be
 * such start with {@code ~}, and those of handlers with {@code ~!}. Behest may print extra ones
 * only on its way to a handler that plain Java reaches too. Nothing else may differ.
 */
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

  /** Whether Behest may print {@code actual} where plain Java printed this. */
  boolean allows(Transcript actual) {
    // An extra line may look like the next expected one, so both readings are followed.
    Set<Integer> matched = Set.of(0);
    for (String line : actual.lines) {
      Set<Integer> further = new HashSet<>();
      for (int count : matched) {
        if (count < lines.size() && line.equals(lines.get(count))) {
          further.add(count + 1);
        }
        if (count < lines.size() && line.startsWith("~") && lines.get(count).startsWith("~!")) {
          further.add(count);
        }
      }
      matched = further;
    }
    return matched.contains(lines.size());
  }

  @Override
  public String toString() {
    return String.join("\n", lines).indent(2);
  }
}
