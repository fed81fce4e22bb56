package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One class, made from a seed. Its {@code run} method passes some variables to a random method, and
 * prints them and the static fields afterwards, however that method ended.
 */
final class RandomProgram {
  private static final int MAX_METHODS = 4;

  private final long seed;
  private final Family family;
  private final Choices choices;
  private final Map<String, Declaration> statics = new LinkedHashMap<>();
  private final List<String> methods = new ArrayList<>();
  private int methodsBegun;
  private int names;
  private int openLoops;

  private RandomProgram(long seed) {
    this.seed = seed;
    this.family = Family.of(seed);
    this.choices = new Choices(seed, family);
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

  Family family() {
    return family;
  }

  Grammar grammar() {
    return family.grammar();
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

  /** How many loops are around the code being written, those of its callers included. */
  int openLoops() {
    return openLoops;
  }

  String inLoop(Supplier<String> body) {
    openLoops++;
    String text = body.get();
    openLoops--;
    return text;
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
        "final class %s extends %s {\n%s%s\n%s}\n"
            .formatted(className(), family.superclass(), fields, String.join("\n", methods), run));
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
