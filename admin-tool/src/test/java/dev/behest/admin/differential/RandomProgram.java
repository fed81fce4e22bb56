package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One class, made from a seed. Its {@code run} method passes some variables to a random method, and
 * prints them and the static fields afterwards, however that method ended.
 */
final class RandomProgram {
  private static final Grammar GRAMMAR = new Grammar();
  private static final int MAX_METHODS = 4;

  private final long seed;
  private final Choices choices;
  private final Map<String, Declaration> statics = new LinkedHashMap<>();
  private final List<String> methods = new ArrayList<>();
  private int methodsBegun;
  private int names;

  private RandomProgram(long seed) {
    this.seed = seed;
    this.choices = new Choices(seed);
  }

  static String className(long seed) {
    return "Seed" + seed;
  }

  static String source(long seed) {
    return new RandomProgram(seed).write();
  }

  String className() {
    return className(seed);
  }

  Grammar grammar() {
    return GRAMMAR;
  }

  Choices choices() {
    return choices;
  }

  Map<String, Declaration> statics() {
    return statics;
  }

  int freshNumber() {
    return ++names;
  }

  boolean hasRoomForMethod() {
    return methodsBegun < MAX_METHODS;
  }

  String beginMethod() {
    return "method" + ++methodsBegun;
  }

  void addMethod(String source) {
    methods.add(source);
  }

  private String write() {
    String run = RandomMethod.run(this);
    String fields =
        statics.values().stream().map(d -> "static " + d.statement()).collect(joining());
    return indent(
        "final class %s extends Calls {\n%s%s\n%s}\n"
            .formatted(className(), fields, String.join("\n", methods), run));
  }

  private static String indent(String source) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (String line : source.lines().map(String::strip).filter(l -> !l.isEmpty()).toList()) {
      text.repeat("  ", line.startsWith("}") ? depth - 1 : depth).append(line).append('\n');
      depth += line.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
    }
    return text.toString();
  }
}
