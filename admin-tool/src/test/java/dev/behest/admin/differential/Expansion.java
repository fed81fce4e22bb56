package dev.behest.admin.differential;

import dev.behest.admin.differential.Grammar.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the templates of the {@link Grammar} into the code of one method. */
final class Expansion {
  private static final Pattern HOLE =
      Pattern.compile("(#%?|%)([a-zA-Z]+)(?:@([a-zA-Z]+))?((?::[a-z]+)*)");
  private static final int MAX_VALUE_DEPTH = 2;
  private static final int MAX_BLOCK_DEPTH = 3;
  private static final int MAX_STATEMENTS = 14;
  private static final int MAX_OPEN_LOOPS = 2;

  private final RandomProgram program;
  private final RandomMethod method;
  private final Choices choices;

  private Place place = Place.START;
  private int valueDepth;
  private int blockDepth;
  private int statements;

  Expansion(RandomProgram program, RandomMethod method) {
    this.program = program;
    this.method = method;
    this.choices = program.choices();
  }

  String expand(String template, Kind kind) {
    int fresh = template.contains("$1") ? program.freshNumber() : 0;
    String text =
        kind.fill(template)
            .replace("$K", method.tags().contains("named") ? "String" : "Integer")
            .replace("$1", "i" + fresh)
            .replace("$2", "j" + fresh)
            .replace("$3", "k" + fresh);
    return HOLE.matcher(text)
        .replaceAll(
            hole -> {
              Kind inner = kindOf(hole.group(3), kind);
              return Matcher.quoteReplacement(
                  switch (hole.group(1)) {
                    case "%" -> method.variable("%" + hole.group(2), inner);
                    case "#%" -> byRule("%" + hole.group(2), inner);
                    default -> symbol(hole.group(2), hole.group(4), inner, fresh);
                  });
            });
  }

  String statements(int count) {
    StringBuilder text = new StringBuilder("\n");
    for (int i = 0; i < count; i++) {
      text.append(symbol("statement", choices.kind(), 0)).append('\n');
    }
    return text.toString();
  }

  private Kind kindOf(String name, Kind current) {
    return switch (name) {
      case null -> current;
      case "any" -> choices.kind();
      case "number" -> choices.number();
      case "result" -> method.result();
      default -> Kind.named(name);
    };
  }

  private String symbol(String name, String modes, Kind kind, int fresh) {
    Place inner = place;
    for (String mode : modes.split(":", -1)) {
      inner = inner.inMode(mode, fresh);
    }
    Supplier<String> text = () -> symbol(name, kind, fresh);
    // A lambda is called over and over, as the body of a loop is.
    return at(inner, modes.contains(":lambda") ? () -> program.inLoop(text) : text);
  }

  private String at(Place inner, Supplier<String> code) {
    Place outer = place;
    place = inner;
    String text = code.get();
    place = outer;
    return text;
  }

  /** The symbols that depend on their surroundings are written here, and the rest by rules. */
  private String symbol(String name, Kind kind, int fresh) {
    return switch (name) {
      case "salt" -> String.valueOf(choices.between(1, 99));
      case "counter" -> place.counters().isEmpty() ? "1" : "i" + choices.oneOf(place.counters());
      case "got" -> "i" + place.got();
      case "jump" ->
          choices.oneOf(List.of("break j", "continue j")) + choices.oneOf(place.labels());
      case "helper" -> method.callNew(kind, choices.between(1, 3));
      case "block" -> block();
      case "body" -> at(place.inLoop(fresh), () -> program.inLoop(this::block));
      case "handler" -> handler("i" + fresh);
      case "statement" -> {
        statements++;
        yield byRule(name, kind);
      }
      case "value" -> {
        valueDepth++;
        String value = byRule(name, kind);
        valueDepth--;
        yield value;
      }
      default -> byRule(name, kind);
    };
  }

  private String block() {
    blockDepth++;
    String block = statements(choices.between(1, statements < MAX_STATEMENTS ? 3 : 1));
    blockDepth--;
    return block;
  }

  private String handler(String exception) {
    String report =
        method.tags().contains("plain")
            ? "\nSystem.out.println(\"! \" + describe(%s));\n"
            : "\n" + method.variable("%log", Kind.STRING) + " += describe(%s);\n";
    return report.formatted(exception)
        + byRule("witness", choices.kind())
        + (choices.percent(40) ? block() : "\n");
  }

  private String byRule(String symbol, Kind kind) {
    Set<String> ofKind = kind.tags();
    List<Rule> fitting = new ArrayList<>(program.grammar().rules(symbol));
    fitting.removeIf(rule -> !rule.tags().stream().allMatch(tag -> holds(tag, ofKind)));
    if (fitting.isEmpty()) {
      throw new IllegalStateException("No rule for " + symbol + " fits " + kind);
    }
    return expand(choices.rule(fitting).template(), kind);
  }

  private boolean holds(String tag, Set<String> ofKind) {
    if (tag.startsWith("!")) {
      return !holds(tag.substring(1), ofKind);
    }
    return switch (tag) {
      case "deep" -> valueDepth < MAX_VALUE_DEPTH;
      case "nest" -> blockDepth < MAX_BLOCK_DEPTH && statements < MAX_STATEMENTS;
      case "loop" -> !place.labels().isEmpty();
      case "counted" -> !place.counters().isEmpty();
      case "looping" -> program.openLoops() > 0;
      case "shallow" -> program.openLoops() < MAX_OPEN_LOOPS;
      case "helpers" -> method.tags().contains(tag) && program.hasRoomForMethod();
      default -> ofKind.contains(tag) || place.modes().contains(tag) || method.tags().contains(tag);
    };
  }
}
