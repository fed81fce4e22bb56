package dev.behest.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesIT extends InShell {
  @ParameterizedTest
  @CsvSource({
    "mergesort, MergeSort, 1000000",
    "queens, Queens, 9",
    "cholesky, Cholesky, 300 64",
    "alignment, Alignment, 1000 128",
    "montecarlo, GamblersRuin, 500",
    "kmeans, KMeans, 62000 12 5",
    "bootstrap, Bootstrap, 150 200"
  })
  void printsWhatPlainJavaPrintsAndNoLoopWaitsOnEveryTurn(
      String name, String mainClass, String sizes) throws Exception {
    Result result = shell.run(("sample --clients 2 " + name + " " + sizes).split(" "));
    assertThat(result.out()).as(result.err()).isEqualTo(underPlainJava(name, mainClass, sizes));
    assertThat(shell.output("explain", name)).contains(" order ").doesNotContain("one at a time");
  }

  @ParameterizedTest
  @CsvSource({
    "nbody, NBody, 301 3",
    "mandelbrot, Mandelbrot, 300 200",
    "matrix, Matrix, 67",
    "heat, Heat, 45 20",
    "letters, Letters, 2 1"
  })
  void printsOnADeviceWhatPlainJavaPrints(String name, String mainClass, String sizes)
      throws Exception {
    Result result = shell.run(("sample --device opencl " + name + " " + sizes).split(" "));
    assumeFalse(result.err().contains("no OpenCL device"), "no OpenCL device");
    assertThat(result.out()).as(result.err()).isEqualTo(underPlainJava(name, mainClass, sizes));
  }

  @Test
  void compressPrintsAndWritesWhatPlainJavaDoes() throws Exception {
    shell.write("in/a.txt", "a".repeat(100_000));
    shell.write("in/b b.txt", "");
    for (String arguments : List.of("3 2", "in", "in out")) {
      Result result = shell.run(("sample --clients 2 compress " + arguments).split(" "));
      assertThat(result.out())
          .as(result.err())
          .isEqualTo(underPlainJava("compress", "Compress", arguments.replace("out", "plain")));
    }
    assertThat(directory.resolve("out/a.txt.gz"))
        .hasSameBinaryContentAs(directory.resolve("plain/a.txt.gz"));
  }

  private String underPlainJava(String name, String mainClass, String sizes) throws IOException {
    String dist = System.getProperty("behest.dist");
    List<String> plain =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp"));
    plain.add(dist + "/lib/behest-api.jar" + File.pathSeparator + dist + "/samples/*");
    plain.add("dev.behest.samples." + name + "." + mainClass);
    plain.addAll(List.of(sizes.split(" ")));
    Process java = new ProcessBuilder(plain).directory(directory.toFile()).start();
    String output = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(output).isNotEmpty();
    return output;
  }
}
