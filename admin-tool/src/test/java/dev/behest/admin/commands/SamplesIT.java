package dev.behest.admin.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.cluster.Result;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    String dist = System.getProperty("behest.dist");
    List<String> plain =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp"));
    plain.add(dist + "/lib/behest-api.jar" + File.pathSeparator + dist + "/samples/*");
    plain.add("dev.behest.samples." + name + "." + mainClass);
    plain.addAll(List.of(sizes.split(" ")));
    String expected =
        new String(new ProcessBuilder(plain).start().getInputStream().readAllBytes(), UTF_8);

    assertThat(expected).isNotEmpty();
    Result result = shell.run(("sample --clients 2 " + name + " " + sizes).split(" "));
    assertThat(result.out()).as(result.err()).isEqualTo(expected);
    assertThat(shell.output("explain", name)).contains(" order ").doesNotContain("one at a time");
  }
}
