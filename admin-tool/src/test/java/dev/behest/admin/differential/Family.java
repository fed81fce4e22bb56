package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The two sorts of random program, which take the seeds in turn. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a grammar once it is read.
enum Family {
  /** Keeps unready results in all sorts of places. */
  UNREADY("", "Calls", List.of(Kind.values()), "variables", "expressions", "statements"),
  /** Uses each result at once, in loops and streams, so that later calls are guessed. */
  LOOPS(
      "loops/",
      "LoopCalls",
      List.of(Kind.INT, Kind.LONG, Kind.DOUBLE),
      "variables",
      "expressions",
      "statements",
      "streams");

  private final String folder;
  private final String superclass;
  private final List<Kind> kinds;
  private final Grammar grammar;

  Family(String folder, String superclass, List<Kind> kinds, String... rules) {
    this.folder = folder;
    this.superclass = superclass;
    this.kinds = kinds;
    this.grammar = new Grammar(folder, rules);
  }

  static Family of(long seed) {
    return seed % 2 == 0 ? UNREADY : LOOPS;
  }

  /** The class that its programs extend. */
  String superclass() {
    return superclass;
  }

  /** The members of {@link #superclass}. */
  String calls() {
    String typed = Grammar.resource(folder + "typed-calls");
    return kinds.stream()
        .map(kind -> kind.fill(typed))
        .collect(joining("\n", Grammar.resource(folder + "calls") + "\n", ""))
        .indent(2);
  }

  /** The name of a procedure that makes a value out of a hash. */
  String digest(Kind kind) {
    return kind.fill(this == LOOPS ? "digest$N" : "from$N");
  }

  List<Kind> kinds() {
    return kinds;
  }

  Grammar grammar() {
    return grammar;
  }
}
