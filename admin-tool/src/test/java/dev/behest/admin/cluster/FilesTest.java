package dev.behest.admin.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import dev.behest.client.Client;
import dev.behest.client.Machine;
import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Traffic;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as arguments, results and outputs. */
class FilesTest {
  private static final String PROGRAM =
      """
      import dev.behest.*;
      import java.io.*;
      import java.nio.*;
      import java.nio.channels.*;
      import java.nio.file.*;
      import java.util.*;
      class Main {
        static String signal(String what) { return System.getProperty("test." + what); }
        @Order static long size(Path file) throws IOException { return Files.readAllBytes(file).length; }
        @Order static Path make(int seed) throws IOException {
          byte[] bytes = new byte[3 << 20];
          new Random(seed).nextBytes(bytes);
          return Files.write(Orders.scratch().resolve("made"), bytes);
        }
        PROCEDURES
        public static void main(String[] args) throws Exception {
          Path home = Path.of(args[0]), in = home.resolve("in"), out = home.resolve("out");
          BODY
        }
      }
      """;
  private static final int SIZE = 3 << 20;

  @TempDir Path home;
  private TestCluster cluster;
  private Client first;

  @BeforeEach
  void start() throws IOException {
    byte[] bytes = new byte[SIZE];
    new Random(1).nextBytes(bytes);
    Files.write(home.resolve("in"), bytes);
    cluster = new TestCluster();
    first = cluster.addClient(1);
  }

  @AfterEach
  void stop() throws IOException {
    cluster.close();
  }

  @ParameterizedTest
  @EnumSource
  void printsWhatPlainJavaPrints(Layout layout) throws Exception {
    Program program = Layout.resource("FileValues");
    Path work = home.resolve("work");
    Result plain = PlainJava.run(program, work.toString());
    assertThat(plain.exitCode()).as(plain.err()).isZero();
    Directories.delete(work);

    Result result = layout.run(program, work.toString());
    assertThat(result.err()).isEmpty();
    assertThat(result.out()).isEqualTo(plain.out());
  }

  @Test
  void aFileIsFetchedOnceAndIsReadOnly() throws Exception {
    Result result =
        run(
            "@Order static String look(Path file, String name) throws IOException { return Files.isSameFile(file, Path.of(name)) + \" \" + Files.getPosixFilePermissions(file).toString().contains(\"WRITE\"); }",
            "Path twin = Files.copy(in, home.resolve(\"twin\")); System.out.print(size(in) + size(in) + size(twin) + \" \" + look(in, in.toString()));");

    assertThat(result).isEqualTo(new Result(3L * SIZE + " false false", "", 0));
    assertThat(cluster.traffic(Traffic::fromClients)).isEqualTo(SIZE);
    assertThat(cluster.traffic(Traffic::fromServer)).isZero();
  }

  @Test
  void aFileGoesThroughTheServerIfClientsCannotReachEachOther() throws Exception {
    cluster.isolateLaterClients();

    assertThat(run("", "System.out.print(size(in) + \" \" + Files.mismatch(in, make(1)));").out())
        .isEqualTo(SIZE + " -1");
    assertThat(cluster.traffic(Traffic::fromServer)).isEqualTo(SIZE);
  }

  @Test
  void aFileUnderASharedPathIsUsedWhereItLies() throws Exception {
    Program program =
        compile(
            "@Order static boolean same(Path file, String name) { return file.toString().equals(name); }",
            "System.out.print(same(in, in.toString()) + \" \" + size(in));");
    Map<String, String> shared = Map.of(JobSpec.SHARED_PATHS, home.toRealPath().toString());

    assertThat(
            cluster.start(JobId.random(), program, 0, false, shared, home.toString()).await().out())
        .isEqualTo("true " + SIZE);
    assertThat(cluster.traffic(Traffic::fromClients) + cluster.traffic(Traffic::fromServer))
        .isZero();
  }

  @Test
  void callsThatWriteFilesOverlapInALoopThatNamesAndTestsThem() throws Exception {
    cluster.addClient(2);
    CountDownLatch all = new CountDownLatch(3);
    try (Signals _ = new Signals(how -> Signals.pass(all, how))) {
      Result result =
          run(
              """
              @Order static void copy(Path from, @Out Path to) throws IOException { Files.copy(from, to); }
              @Order static void last(Path from, @Out Path to) throws IOException { signal("meet"); Files.copy(from, to); }
              """,
              """
              for (int i = 0; i < 3; i++) {
                Path half = home.resolve(in.getFileName() + "." + i);
                if (Files.isRegularFile(in) && !Files.exists(half)) copy(in, half);
                last(half, Path.of(args[0], "out" + i));
              }
              """);
      assertThat(result).isEqualTo(new Result("", "", 0));
    }
    assertThat(home.resolve("out2")).hasSameBinaryContentAs(home.resolve("in"));
  }

  @Test
  void callsOverlapInALoopOverADirectoryThatFillsAMapOfPaths() throws Exception {
    cluster.addClient(1);
    Files.createFile(home.resolve("out"));
    CountDownLatch both = new CountDownLatch(2);
    try (Signals _ = new Signals(how -> Signals.pass(both, how))) {
      Result result =
          run(
              "@Order static long meet(Path file) throws IOException { Files.createFile(Orders.scratch().resolve(signal(\"meet\"))); return 1; }",
              """
              Map<Path, Long> all = new TreeMap<>();
              try (DirectoryStream<Path> files = Files.newDirectoryStream(home)) {
                for (Path file : files) all.put(file, meet(file));
              }
              System.out.print(all.values());
              """);
      assertThat(result).isEqualTo(new Result("[1, 1]", "", 0));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void anOutputOfAFailedOrderDoesNotAppear(int slots) throws Exception {
    Files.writeString(home.resolve("out"), "old");
    Program program =
        compile(
            "@Order static void half(@Out Path to) throws IOException { Files.writeString(to, \"half\"); throw new IOException(\"stop\"); }",
            "half(out);");

    assertThat(cluster.run(program, slots, home.toString()).err()).contains("IOException: stop");
    assertThat(home.resolve("out")).hasContent("old");
    assertThat(home.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  @Test
  void anOutputKeepsTheLinkAndThePermissionsThatWereThere() throws Exception {
    Path real = Files.writeString(home.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(home.resolve("out"), real);

    run(
        "@Order static void write(@Out Path to) throws IOException { Files.writeString(to, \"new\"); }",
        "write(out); write(Path.of(\"/dev/null\"));");
    assertThat(real).hasContent("new");
    assertThat(home.resolve("out")).isSymbolicLink();
    assertThat(Files.getPosixFilePermissions(real))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"chmod +w $0; echo more >> $0", "cp $0 $0.beside", "rm -f $0"})
  void aHiddenWriteToAnInputIsAnErrorAndHarmsNothing(String command) throws Exception {
    Result result =
        run(
            "@Order static void tool(Path file) throws Exception { new ProcessBuilder(\"sh\", \"-c\", \""
                + command
                + "\", file.toString()).start().waitFor(); }",
            "try { tool(in); } catch (IllegalStateException e) { System.out.println(e.getMessage()); } System.out.println(size(in));");

    assertThat(result.out())
        .contains("[WritesParameter]", home.resolve("in").toString())
        .endsWith(SIZE + "\n");
    assertThat(home.resolve("in")).hasSize(SIZE);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aFileThatAnotherProgramChangesBeforeItIsReadIsAnError(int slots) throws Exception {
    first.leave();
    try (Signals _ = new Signals(_ -> change(slots == 0))) {
      Program program =
          compile(
              "@Order static long late(Path file) throws IOException { signal(\"\"); return Files.size(file); }",
              "System.out.print(" + (slots == 0 ? "size" : "late") + "(in));");
      TestCluster.Run run = cluster.start(program, slots, false, home.toString());
      if (slots == 0) {
        Awaitility.await().atMost(60, SECONDS).until(() -> !cluster.server().copies().isEmpty());
        change(true);
      }
      Result result = run.await();
      assertThat(result.out()).isEmpty();
      assertThat(result.err()).contains(home.resolve("in") + " was changed after it was passed");
    }
  }

  @Test
  void aPipeOrDeviceIsRefusedByName() throws Exception {
    assertThat(run("", "size(Path.of(\"/dev/zero\"));").err())
        .contains("/dev/zero is a pipe or a device");
  }

  @Test
  void aReturnedFileIsFetchedOnlyWhenUsedAndIsMadeAgainIfLost() throws Exception {
    List<Long> moved = new ArrayList<>();
    try (Signals _ = new Signals(_ -> replaceClient(moved))) {
      Result result =
          run(
              "",
              "Data<Path> made = Data.of(make(1)); size(made.get()); signal(\"\"); System.out.print(Files.mismatch(in, made.get()));");
      assertThat(result).isEqualTo(new Result("-1", "", 0));
    }
    assertThat(moved).containsExactly(0L);
  }

  @Test
  void theNextOrdersInputArrivesWhileTheSlotIsBusy() throws Exception {
    try (Signals _ = new Signals(_ -> awaitCopies(2))) {
      Result result =
          run(
              "@Order static long busy(Path file) throws IOException { signal(\"\"); return 1; }",
              "Files.writeString(out, \"x\".repeat(1 << 20)); System.out.print(busy(in) + size(out));");
      assertThat(result).isEqualTo(new Result("" + (1 + (1 << 20)), "", 0));
    }
  }

  @Test
  void anOrderThatWasPrefetchedStillGoesToAnIdleClient() throws Exception {
    CountDownLatch both = new CountDownLatch(2);
    try (Signals _ = new Signals(how -> Signals.pass(both, how))) {
      Program program =
          compile(
              "@Order static long meet(Path file) { signal(\"meet\"); return 1; }",
              "Files.writeString(out, \"x\".repeat(1 << 20)); System.out.print(meet(in) + meet(out));");
      TestCluster.Run run = cluster.start(program, 0, false, home.toString());
      awaitCopies(2);
      cluster.addClient(1);
      assertThat(run.await()).isEqualTo(new Result("2", "", 0));
    }
  }

  @Test
  void aStreamedFileMovesLittleMoreThanIsReadAndItsPatternIsKept() throws Exception {
    Program program =
        compile(
            """
            @Order static long strides(@Streamed Path file) throws IOException {
              long sum = 0;
              try (SeekableByteChannel in = Files.newByteChannel(file)) {
                for (long at = 0; at < in.size(); at += 10_240) {
                  ByteBuffer some = ByteBuffer.allocate(1024);
                  in.position(at).read(some);
                  sum = 31 * sum + some.flip().hashCode();
                }
              }
              return sum;
            }
            """,
            "System.out.print(strides(in));");
    String expected = PlainJava.run(program, home.toString()).out();
    TestCluster.Run run = cluster.start(program, 0, false, home.toString());

    assertThat(run.await()).isEqualTo(new Result(expected, "", 0));
    assertThat(cluster.traffic(Traffic::fromClients)).isBetween(SIZE / 10L, SIZE / 9L);
    AccessPattern pattern = cluster.server().patterns(run.id).getFirst();
    assertThat(pattern.parameter()).isEqualTo("file");
    assertThat(pattern.areas())
        .singleElement()
        .extracting("kind", "step", "size")
        .containsExactly(AccessPattern.Kind.SEQUENTIAL_UP, 10_240L, 1024);
  }

  @Test
  void anOrderWaitsForAClientWithItsLabel() throws Exception {
    Program program =
        compile(
            "@Order(labels = \"licensed\") static int rare() { return 5; }",
            "System.out.print(rare());");
    TestCluster.Run run = cluster.start(program, 1, false, home.toString());
    Awaitility.await()
        .atMost(60, SECONDS)
        .until(
            () -> cluster.server().obstacle(run.id),
            "a client with --label licensed, which Main.rare asks for"::equals);
    cluster.describeLaterClients(new Machine(null, List.of("licensed"), 0, List.of()));
    cluster.addClient(1);

    assertThat(run.await().out()).isEqualTo("5");
  }

  @Test
  void aCachedResultFollowsTheFilesContent() throws Exception {
    Program program =
        compile(
            "@Order(cache = true) static Path twice(Path file, @Out Path to) throws IOException { System.out.print(\"ran \"); Files.copy(file, to, StandardCopyOption.REPLACE_EXISTING); return make(1); }",
            "System.out.print(Files.size(twice(in, out)) + \" \" + Files.mismatch(in, out));");

    assertThat(cluster.run(program, 0, home.toString()).out()).isEqualTo("ran " + SIZE + " -1");
    Files.delete(home.resolve("out"));
    assertThat(cluster.run(program, 1, home.toString()).out()).isEqualTo(SIZE + " -1");
    change(false);
    assertThat(cluster.run(program, 0, home.toString()).out()).isEqualTo("ran " + SIZE + " -1");
  }

  private String awaitCopies(int count) {
    Awaitility.await()
        .atMost(60, SECONDS)
        .until(
            () ->
                cluster.server().copies().stream()
                        .filter(
                            it -> it.clients().stream().anyMatch(name -> name.startsWith("client")))
                        .count()
                    == count);
    return "";
  }

  private String replaceClient(List<Long> moved) {
    try {
      moved.add(cluster.traffic(Traffic::fromClients) + cluster.traffic(Traffic::fromServer));
      first.leave();
      cluster.addClient(1);
      return "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String change(boolean thenAddsClient) {
    try {
      Files.writeString(home.resolve("in"), "other");
      if (thenAddsClient) {
        cluster.addClient(1);
      }
      return "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Result run(String procedures, String body) throws IOException {
    return cluster.run(compile(procedures, body), 0, home.toString());
  }

  private Program compile(String procedures, String body) throws IOException {
    return cluster.compile(PROGRAM.replace("PROCEDURES", procedures).replace("BODY", body));
  }
}
