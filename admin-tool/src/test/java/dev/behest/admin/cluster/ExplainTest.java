package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Explanation;
import dev.behest.codegen.weave.Finding;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
  @Test
  void listsEachOrderAndWaitByLine() throws IOException {
    List<Finding> findings =
        Explanation.of(
            Layout.compile(
                """
                import dev.behest.*;
                class Main {
                  static int hits;
                  @Order static int f(int n) { return n; }
                  @Order static boolean size(java.io.File file) { return file.delete(); }
                  public static void main(String[] args) throws Exception {
                    int[] all = new int[9];
                    for (int i = 0; i < 9; i++) all[i] = f(i) + 1;
                    hits = 0;
                    for (int i = 0; i < 9; i++) {
                      int n = f(i);
                      if (n > 3) break;
                    }
                    for (int i = 0; i < 9; i++) {
                      f(i);
                      Thread.sleep(1);
                    }
                    size(null);
                    java.util.stream.IntStream.of(1).map(Main::f).sum();
                  }
                  static int helper() {
                    return f(1);
                  }
                }
                """));
    assertThat(
            findings.stream()
                .map(finding -> finding.line() + " " + finding.kind() + " " + finding.text()))
        .containsExactly(
            "8 ORDER Main.f",
            "9 WAIT for all pending orders, before writing the field hits",
            "11 ORDER Main.f",
            "11 AHEAD makes later calls to Main.f early, while it waits for each in turn",
            "12 WAIT for the result of Main.f, to decide a branch",
            "15 ORDER Main.f",
            "15 AHEAD makes later calls to Main.f early, while it waits for each in turn",
            "16 WAIT for all pending orders, before calling Thread.sleep, which may do something that a failure could not take back",
            "18 PLAIN Main.size, because it writes a file that is not marked @Out (Main.java:5)",
            "18 WAIT for all pending orders, before calling Main.size, which may do something that a failure could not take back",
            "19 ORDER Main.f",
            "19 AHEAD makes later calls to Main.f early, while it waits for each in turn",
            "22 ORDER Main.f",
            "22 WAIT for all pending orders, before returning");
    assertThat(findings.get(1).advice()).startsWith("Make the calls first");
    assertThat(findings.getLast().advice()).contains("mark this method @Order");
  }

  @Test
  void namesWhatKeepsALoopSerialAndShowsTheRewrite() throws IOException {
    List<Finding> loops =
        Explanation.of(
                Layout.compile(
                    """
                    import dev.behest.*;
                    import java.nio.file.*;
                    import java.util.*;
                    class Main {
                      static int level;
                      @Order static int f(int n) { return n; }
                      @Order static int g(List<Integer> all) { return 1; }
                      @Order static int log(int n) throws Exception { Files.delete(Path.of("x")); return n; }
                      @Order static long read(String name) throws Exception { return Files.size(Path.of(name)); }
                      static void step() { level = f(level) + 1; }
                      static Object rest(java.util.stream.Stream<Integer> in) { return in.map(Main::f).toList(); }
                      public static void main(String[] args) throws Exception {
                        int x = 0;
                        while (x < 9) x = f(x) + 1;
                        List<Integer> found = new ArrayList<>();
                        for (int i = 0; i < 9; i++) found.add(g(found));
                        for (int i = 0; i < 9; i++) step();
                        for (Scanner in = new Scanner(System.in); in.hasNext(); ) if (f(in.nextInt()) > 0) x++;
                        for (int i = 0; i < 9; i++) if (log(i) > 0) x++;
                        for (int i = 0; i < 9; i++) if (read("x") > 0) Files.delete(Path.of("x"));
                        for (int i = 0; i < 9; i++) { long t = System.nanoTime(); f(i); x += System.nanoTime() - t; }
                      }
                    }
                    """))
            .stream()
            .filter(finding -> finding.kind() == Finding.Kind.LOOP)
            .toList();
    assertThat(
            loops.stream()
                .map(
                    loop -> loop.line() + " " + loop.text().replaceFirst(".* one at a time: ", "")))
        .containsExactly(
            "11 makes its calls to Main.f early only if the method that starts the stream passes it straight here",
            "14 an argument needs 'x', which line 14 changes with the result of Main.f",
            "16 an argument needs 'found', which line 16 changes with the result of Main.g",
            "17 an argument needs 'level', which line 10 changes with the result of Main.f",
            "18 an argument needs Scanner.nextInt",
            "19 none is started early, because it calls Files.delete (Main.java:8)",
            "20 none is started early, because it calls Files.size (Main.java:9), and the loop calls Files.delete (Main.java:20)",
            "21 it reads the clock twice a turn, to time them");
    assertThat(loops.get(1).advice())
        .endsWith("for (var result : Orders.map(arguments, x -> Main.f(x))) { ... }");
  }

  @Test
  void findsNoSerialLoopAmongTheShapesThatRunAhead() throws IOException {
    assertThat(Explanation.of(Layout.resource("Ahead")))
        .anyMatch(finding -> finding.kind() == Finding.Kind.AHEAD)
        .noneMatch(finding -> finding.text().contains("one at a time"));
  }

  @Test
  void findsNoWaitingLoopAmongTheShapesThatOverlap() throws IOException {
    assertThat(Explanation.of(Layout.resource("Together")))
        .anyMatch(finding -> finding.kind() == Finding.Kind.ORDER)
        .noneMatch(finding -> finding.kind() == Finding.Kind.LOOP)
        .noneMatch(
            finding -> finding.advice() != null && finding.text().contains("unready element"));
  }

  @Test
  void flagsFilesThatAreOpenedByOtherNames() throws Exception {
    String source =
        """
        import dev.behest.*;
        import java.io.*;
        import java.nio.file.*;
        class Main {
          static final Path WORDS = Path.of("words");
          static String load(Path file) throws IOException { return Files.readString(file); }
          @Order static String own(Path in, java.util.List<Path> more, @Out Path out) throws IOException {
            new FileReader(new File(in.toString())).close();
            for (Path each : more) Files.copy(each, Orders.scratch().resolve(in.getFileName()));
            Files.createDirectories(out.getParent());
            Files.move(Files.createTempFile("a", "b"), out);
            return load(in.resolve("inside"));
          }
          @Order static String constant(Path in) throws IOException { return load(in) + load(WORDS); }
          @Order static void text(String name) throws IOException { new FileWriter(name + ".txt").close(); }
          @Order static long index(Path in) throws IOException { return Files.size(Path.of(in + ".idx")); }
          public static void main(String[] args) throws Exception { index(null); }
        }
        """;

    assertThat(
            Explanation.of(Layout.compile(source)).stream()
                .map(it -> it.line() + " " + it.kind() + " " + it.text().split(", which", -1)[0]))
        .containsExactly(
            "6 FILE Main.constant opens a file by a name of its own (Files.readString)",
            "15 FILE Main.text opens a file by a name of its own (new FileWriter)",
            "17 PLAIN Main.index, because it uses a file beside one that it is given (Main.java:16)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          true  # return in.getNameCount();
          true  # return in.getName(0);
          true  # for (Path step : in) return step; return null;
          true  # return in.toFile().isAbsolute();
          true  # return in.startsWith("data");
          true  # return Path.of("data").relativize(in);
          true  # return in.toString().contains("raw");
          true  # return ("" + in).length();
          true  # return in.toString().toLowerCase();
          true  # return "data/a".equals(in.toFile().getPath());
          true  # return Map.of("a", 1).get(String.valueOf(in));
          true  # return more.get(0).toString().substring(5);
          true  # return Files.walk(in).filter(it -> it.toString().startsWith("a")).count();
          true  # return Files.writeString(out, "from " + in);
          true  # return Files.writeString(out, String.format("%s", in));
          true  # new PrintWriter(out.toFile()).printf("%s", in); return 0;
          true  # var text = new StringBuilder(); for (Path each : more) text.append(1).append(each); return Files.writeString(out, text);
          true  # var lines = new ArrayList<String>(); lines.add(in + ","); return Files.write(out, lines);
          false # return in.getFileName().toString().substring(1) + in.toFile().getName().length();
          false # return in.toString().toLowerCase().endsWith(".gz") || in.endsWith("a");
          false # return "of " + in + " in " + in.getParent().getFileName().toString().length();
          false # return in.relativize(more.get(0)).getName(0) + " " + more.get(0).startsWith(in);
          false # return Map.of(in, "a").get(in).length();
          false # System.out.printf("%s", in); System.err.println("" + in); return Files.writeString(out, Files.readString(in).trim());
          false # for (String name : in.toFile().list()) if (name.startsWith(".")) throw new IOException("in " + in); return 0;
          false # return new BufferedReader(new FileReader(in.toString())).readLine().split(",");
          false # return Files.readString(Paths.get(in.toString())).length();
          false # Files.writeString(Orders.scratch().resolve("job"), "read " + in); return new ProcessBuilder("solve", in.toString()).start();
          """)
  void aCallStaysInItsCallerIfItsAnswerDependsOnAWholePath(boolean stays, String body)
      throws Exception {
    String source =
        """
        import dev.behest.*;
        import java.io.*;
        import java.nio.file.*;
        import java.util.*;
        class Main {
          @Order static Object f(Path in, List<Path> more, @Out Path out) throws IOException { BODY }
          public static void main(String[] args) throws Exception { f(null, null, null); }
        }
        """;

    assertThat(Explanation.of(Layout.compile(source.replace("BODY", body))))
        .filteredOn(it -> it.kind() == Finding.Kind.PLAIN && it.text().contains("whole path"))
        .hasSize(stays ? 1 : 0);
  }
}
