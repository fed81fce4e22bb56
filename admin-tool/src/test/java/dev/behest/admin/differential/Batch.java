package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Random programs in one source file, since a run of javac and a job cost more than a program. */
record Batch(List<Long> seeds) {
  /** Its {@code main} runs the seeds that it is given, or else all. */
  String source() {
    return """
      import dev.behest.*;
      import java.util.*;
      import java.util.concurrent.atomic.*;
      import java.util.function.*;
      import java.util.stream.*;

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

      class LoopCalls extends Calls {
      %s}
      """
        .formatted(
            seeds.stream().map(RandomProgram::source).collect(joining("\n")),
            seeds.stream().map(String::valueOf).collect(joining(" ")),
            Transcript.HEADING,
            seeds.stream().map(Batch::branch).collect(joining()).indent(10),
            Family.UNREADY.calls(),
            Family.LOOPS.calls());
  }

  private static String branch(long seed) {
    return "case \"%d\" -> %s.run();\n".formatted(seed, RandomProgram.className(seed));
  }
}
