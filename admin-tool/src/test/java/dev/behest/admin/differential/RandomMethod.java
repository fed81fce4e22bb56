package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import dev.behest.admin.differential.Grammar.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One method of a random program: its frame, its variables, and the call to it. */
final class RandomMethod {
  private enum Form {
    STATIC,
    INSTANCE,
    CONSTRUCTOR
  }

  private final RandomProgram program;
  private final Choices choices;
  private final Kind result;
  private final Set<String> tags;
  private final Map<String, Declaration> locals = new LinkedHashMap<>();
  private final Map<String, Declaration> parameters = new LinkedHashMap<>();
  private final Expansion expansion;
  private final int parameterChance;

  private RandomMethod(RandomProgram program, Kind result, Set<String> tags, int parameterChance) {
    this.program = program;
    this.choices = program.choices();
    this.result = result;
    this.tags = tags;
    this.parameterChance = parameterChance;
    this.expansion = new Expansion(program, this);
  }

  /** Writes the method that starts the program, and with it all the others. */
  static String run(RandomProgram program) {
    Set<String> tags = new HashSet<>(program.choices().features());
    tags.removeAll(Set.of("fails", "helpers", "changes"));
    tags.add("plain");
    RandomMethod run = new RandomMethod(program, Kind.INT, tags, 0);
    Kind kind = program.choices().kind();
    int statements =
        switch (program.family()) {
          case UNREADY -> program.choices().between(4, 9);
          case LOOPS -> program.choices().between(2, 3);
        };
    String call = run.callNew(kind, statements);
    return """
    static void run() {
    %stry {
    System.out.println("returned " + %s);
    } catch (Exception e) {
    System.out.println("! " + describe(e));
    }
    System.out.println("left"%s%s);
    }
    """
        .formatted(
            run.declarations(),
            call,
            Declaration.show(run.locals.values()),
            Declaration.show(program.statics().values()));
  }

  Set<String> tags() {
    return tags;
  }

  Kind result() {
    return result;
  }

  /** Adds a method to the program, and returns a call to it from this one. */
  String callNew(Kind kind, int statements) {
    boolean inProcedure = tags.contains("procedure");
    boolean ordered = choices.percent(parameterChance == 0 ? 10 : 35);
    Form form = choices.percent(75) ? Form.STATIC : choices.oneOf(List.of(Form.values()));
    Set<String> inner = new HashSet<>(choices.features());
    boolean marked = ordered && form != Form.CONSTRUCTOR;
    inner.add(inProcedure || marked ? "procedure" : "plain");
    inner.add(form == Form.CONSTRUCTOR ? "" : "returns");
    // Setting a box holds nothing back, so a handler could see what plain Java never did.
    inner.add(choices.percent(55) ? "handlers" : choices.percent(25) ? "data" : "");
    RandomMethod callee = new RandomMethod(program, kind, inner, choices.oneOf(List.of(5, 40, 90)));
    String name = program.beginMethod();
    program.addMethod(callee.write(name, form, marked, statements));
    String arguments =
        callee.parameters.values().stream()
            .map(parameter -> expansion.expand(parameter.first(), parameter.kind()))
            .collect(joining(", "));
    return switch (form) {
      case STATIC -> "%s(%s)".formatted(name, arguments);
      case INSTANCE -> "new %s().%s(%s)".formatted(program.className(), name, arguments);
      case CONSTRUCTOR -> "new Made%s(%s).result".formatted(name, arguments);
    };
  }

  /** Returns the name of a variable, which it declares if this is the first use. */
  String variable(String symbol, Kind kind) {
    String name = symbol.substring(1) + kind.suffix();
    Variable variable = program.grammar().variable(symbol);
    Map<String, Declaration> home = variable.home().equals("static") ? program.statics() : locals;
    if (!home.containsKey(name) && !parameters.containsKey(name)) {
      boolean passed =
          switch (variable.home()) {
            case "static", "local" -> false;
            case "given" -> parameterChance > 0;
            default -> choices.percent(parameterChance);
          };
      String argument = variable.home().equals("itself") ? symbol : "#" + variable.home();
      String first = passed ? argument : expansion.expand("#" + symbol, kind);
      String type = expansion.expand(variable.type(), kind);
      String shown = variable.shown().replace("%", name);
      (passed ? parameters : home).put(name, new Declaration(kind, type, name, first, shown));
    }
    return name;
  }

  private String write(String name, Form form, boolean marked, int statements) {
    String body = expansion.statements(statements);
    if (tags.contains("handlers") && choices.percent(30)) {
      body = "try {" + body + expansion.expand("} catch (Exception $1) {#handler}\n", result);
    }
    String value = expansion.expand("#result", result);
    List<Declaration> all = new ArrayList<>(parameters.values());
    all.addAll(locals.values());
    // What is never printed is dead, which is when a weaver is boldest.
    all.removeIf(_ -> choices.percent(10));
    if (tags.contains("plain")) {
      body += "System.out.println(\"= %s\"%s);\n".formatted(name, Declaration.show(all));
    } else if (choices.percent(70)) {
      value = "%s(bits(\"\"%s))".formatted(program.family().digest(result), Declaration.show(all));
    }
    String head =
        parameters.values().stream()
            .map(p -> (marked && p.isMutable() ? "@InOut " : "") + p.type() + " " + p.name())
            .collect(joining(", ", name + "(", ") throws Exception {\n" + declarations()));
    if (form == Form.CONSTRUCTOR) {
      return "static final class Made%s {\n%s result;\nMade%s%sresult = %s;\n}\n}\n"
          .formatted(name, result.type(), head, body, value);
    }
    String modifiers = (marked ? "@Order " : "") + (form == Form.STATIC ? "static " : "");
    return "%s%s %s%sreturn %s;\n}\n".formatted(modifiers, result.type(), head, body, value);
  }

  private String declarations() {
    return locals.values().stream().map(Declaration::statement).collect(joining());
  }
}
