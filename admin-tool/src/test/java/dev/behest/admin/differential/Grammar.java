package dev.behest.admin.differential;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The rules that programs are made from, read from the test resources.
 *
 * <p>A line at the margin names a symbol, and tags for all the rules under it. A rule is {@code
 * weight tags | template}, and applies where all its tags hold; {@code !tag} holds where {@code
 * tag} does not. In a template:
 *
 * <ul>
 *   <li>{@code #symbol} is expanded, and {@code %name} is a variable, declared on first use;
 *   <li>either may end in {@code @int}, {@code @number} or {@code @any}, to change the kind;
 *   <li>{@code #symbol:mode} makes the tag {@code mode} hold within that symbol. With {@code
 *       :lambda}, {@code $1} is the only {@code #counter} there; with {@code :got}, it is {@code
 *       #got};
 *   <li>{@code $T}, {@code $B} and {@code $N} are the kind's type, box and suffix;
 *   <li>{@code $K} is the type of map keys, and {@code $1} to {@code $3} are fresh names.
 * </ul>
 */
final class Grammar {
  record Rule(int weight, List<String> tags, String template) {}

  /**
   * What a {@code %name} stands for.
   *
   * @param home {@code local}, {@code static}, or else it may be a parameter, and this is the
   *     symbol of its argument. {@code itself} passes the caller's variable of that name, and
   *     {@code given} is always a parameter
   * @param shown an expression that prints it, with {@code %} for its name
   */
  record Variable(String type, String home, String shown) {}

  private final Map<String, List<Rule>> rules = new HashMap<>();
  private final Map<String, Variable> variables = new HashMap<>();

  Grammar(String folder, String... files) {
    Stream.of(files).map(file -> resource(folder + file)).forEach(this::parse);
  }

  static String resource(String name) {
    try {
      return Files.readString(Path.of("src/test/resources/differential", name + ".txt"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Rule> rules(String symbol) {
    return rules.getOrDefault(symbol, List.of());
  }

  Variable variable(String name) {
    return variables.get(name);
  }

  private void parse(String text) {
    List<String> heading = List.of();
    for (String line : text.lines().filter(l -> !l.isBlank() && !l.startsWith("//")).toList()) {
      String[] parts = line.strip().split(" \\| ", line.startsWith("%") ? 4 : 2);
      List<String> words = List.of(parts[0].split(" "));
      if (line.startsWith(" ")) {
        List<String> tags =
            Stream.concat(heading.stream().skip(1), words.stream().skip(1)).toList();
        rules
            .computeIfAbsent(heading.getFirst(), _ -> new ArrayList<>())
            .add(new Rule(Integer.parseInt(words.getFirst()), tags, parts[1]));
      } else {
        heading = words;
        if (line.startsWith("%")) {
          variables.put(parts[0], new Variable(parts[1], parts[2], parts[3]));
        }
      }
    }
  }
}
