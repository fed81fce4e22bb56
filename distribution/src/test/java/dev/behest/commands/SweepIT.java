package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SweepIT extends InShell {
  @BeforeEach
  void writeProgram() throws IOException {
    shell.write("in/a.dat", "=1+1");
    shell.write("in/b, c.dat", "two\n\"lines\"");
    shell.write("in/.hidden.dat", "");
    shell.write(
        "Study.java",
        """
        import dev.behest.*;
        import java.nio.file.*;
        class Study {
          record Found(String text, double x, int[] both) {}
          @Order private static Found read(int x, Path file) throws Exception {
            System.out.println("reading");
            if (x == 0) throw new IllegalArgumentException("no zero");
            return new Found(Files.readString(file), 1.0 / x, new int[] {x, x});
          }
          @Order static Path write(double step, @Out Path to) throws Exception {
            Files.writeString(to, "" + step);
            return Files.writeString(Orders.scratch().resolve("kept"), "kept " + step);
          }
          @Order static int again(int x, @InOut Path log) throws Exception {
            Thread.sleep(100);
            if (x % 3 != 0) throw new java.io.IOException("not " + x);
            Files.writeString(log, "" + x, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return x;
          }
          @Order static long same(long n) { return n; }
        }
        """);
  }

  @Test
  void eachCombinationIsARowAndAFailureIsOnlyItsOwn() throws Exception {
    Result result =
        shell.run(
            "sweep",
            "Study.java",
            "--procedure",
            "read",
            "--param",
            "file=in/*.dat",
            "--param",
            "x=-1..1",
            "--clients",
            "1");

    assertThat(result.out())
        .isEqualTo(
            """
            x,file,text,result.x,both,error
            -1,in/a.dat,'=1+1,-1.0,"[-1,-1]",
            0,in/a.dat,,,,java.lang.IllegalArgumentException: no zero
            1,in/a.dat,'=1+1,1.0,"[1,1]",
            -1,"in/b, c.dat","two
            ""lines""\",-1.0,"[-1,-1]",
            0,"in/b, c.dat",,,,java.lang.IllegalArgumentException: no zero
            1,"in/b, c.dat","two
            ""lines""\",1.0,"[1,1]",
            """);
    assertThat(result.err()).contains("reading", "2 of 6 rows failed");
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void rowsGoToJsonLinesAndFilesToTheirPlaces() throws Exception {
    shell.output(
        "sweep",
        "Study.java",
        "--procedure",
        "write",
        "--param",
        "step=0.1..0.3:0.2",
        "--param",
        "to=out/{step}.txt",
        "-o",
        "rows.JSONL");

    assertThat(Files.readAllLines(directory.resolve("rows.JSONL")))
        .containsExactly(
            "{\"step\":0.1,\"to\":\"out/0.1.txt\",\"result\":\"sweep-files/1/kept\",\"error\":null}",
            "{\"step\":0.3,\"to\":\"out/0.3.txt\",\"result\":\"sweep-files/2/kept\",\"error\":null}");
    assertThat(directory.resolve("out/0.3.txt")).hasContent("0.3");
    assertThat(directory.resolve("sweep-files/2/kept")).hasContent("kept 0.3");
  }

  @Test
  void rowsComeLongBeforeAllOrdersHaveBeenMade() throws Exception {
    shell
        .start(
            "sweep",
            "Study.java",
            "-J-Xmx64m",
            "--procedure",
            "same",
            "--param",
            "n=1..1000000000000")
        .awaitOutput("\n100000,100000,\n");
  }

  @Test
  void mistakesAreRefusedBeforeAnythingRuns() throws Exception {
    assertThat(refusal("x=1..3"))
        .contains("--param file=... is missing. Study.read takes: x, file.");
    assertThat(refusal("x=1,two", "file=in/a.dat")).contains("'two' is not a valid int");
    assertThat(refusal("x=1", "file=in/*.csv")).contains("No file matches in/*.csv.");
  }

  private String refusal(String... parameters) throws Exception {
    Result result =
        shell.run(
            Stream.concat(
                    Stream.of("sweep", "Study.java", "--procedure", "read"),
                    Arrays.stream(parameters).map(it -> "--param=" + it))
                .toArray(String[]::new));
    assertThat(List.of(result.out(), result.exitCode())).containsExactly("", 1);
    return result.err();
  }

  @Test
  void aRowThatWaitsForTheFileOfAFailedOneStillRuns() throws Exception {
    String rows =
        shell.output(
            "sweep",
            "Study.java",
            "--procedure",
            "again",
            "--param",
            "x=0..3",
            "--param",
            "log=log");

    assertThat(rows.lines())
        .containsExactly(
            "x,log,result,error",
            "0,log,0,",
            "1,log,,java.io.IOException: not 1",
            "2,log,,java.io.IOException: not 2",
            "3,log,3,");
    assertThat(directory.resolve("log")).hasContent("03");
  }
}
