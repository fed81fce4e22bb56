package dev.behest.admin.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.data.DataDirectory;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceResourcesTest {
  @TempDir Path directory;

  private List<String> sent(String body) throws IOException {
    Path source =
        write(
            "tree/demo/Main.java",
            "package demo; class Main { void main(String[] a) { " + body + " } }");
    DataDirectory code = new DataDirectory(Files.createDirectories(directory.resolve("home/code")));
    try (ZipFile jar =
        new ZipFile(new ProgramReader(code).read(source, "", null).jars().getFirst().toFile())) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> !name.matches(".*(/|\\.class)"))
          .toList();
    }
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }

  @Test
  void onlyWhatTheProgramCouldNameIsSent() throws IOException {
    for (String name :
        "top.txt demo/beside.txt tables/a x.csv demo/Words_de.properties diary.md behest.key ../outside.txt data/small"
            .split(" ", -1)) {
      write("tree/" + name, "text");
    }
    try (RandomAccessFile large =
        new RandomAccessFile(directory.resolve("tree/data/large").toFile(), "rw")) {
      large.setLength(1L << 30);
    }
    String names =
        """
        String[] names = {"/top.txt", "beside.txt", "/tables/" + a[0], a[0] + ".csv", "demo.Words",
            "behest.key", "../outside.txt", "./" + a[0], a[0] + " " + a[1], "data/" + a[0]};
        """;

    assertThat(sent(names)).isEmpty();
    assertThat(sent(names + "getClass().getResource(names[0]);"))
        .containsExactlyInAnyOrder(
            "top.txt", "demo/beside.txt", "tables/a", "x.csv", "demo/Words_de.properties");
  }
}
