package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;

/** Random programs in one source file, since a run of javac and a job cost more than a program. */
record Batch(List<Long> seeds) {
  private static final String CALLS =
      Arrays.stream(Kind.values())
          .map(kind -> kind.fill(Grammar.resource("typed-calls")))
          .collect(joining("\n", Grammar.resource("calls") + "\n", ""))
          .indent(2);

  /** Its {@code main} runs the seeds that it is given, or else all. */
  String source() {
    return """
      import dev.behest.*;
      import java.util.*;
      import java.util.function.*;

      %s
      public class Main {
        public static void main(String[] seeds) {
          for (String seed : seeds.length > 0 ? seeds : "%s".split(" ")) {
            System.out.println("%s" + seed);
            try {
              switch (seed) {
      %s        }
            } catch (Throwable e) {
              System.out.println("escaped " + e);
            }
          }
        }
      }

      class Calls {
      %s}
      """
        .formatted(
            seeds.stream().map(RandomProgram::source).collect(joining("\n")),
            seeds.stream().map(String::valueOf).collect(joining(" ")),
            Transcript.HEADING,
            seeds.stream().map(Batch::branch).collect(joining()).indent(10),
            CALLS);
  }

  private static String branch(long seed) {
    return "case \"%d\" -> %s.run();\n".formatted(seed, RandomProgram.className(seed));
  }
}
