package dev.behest.client.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No name leads outside the directory that it is staged in. */
class NamesTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {"../../x", "/../x", "a/../../../x", "/", "", ".", "/etc/passwd", "./a/./b"})
  void aCallersNameStaysInTheMirrorAndIsFoundAgain(String name) throws IOException {
    Mirror mirror = new Mirror(root.resolve("mirror"), List.of(name));
    Path placed = mirror.place(name, true);

    assertThat(placed.normalize()).startsWithRaw(root.resolve("mirror"));
    assertThat(mirror.nameOf(placed)).isEqualTo(name);
    assertThat(name.matches("/?") || placed.hashCode() == Path.of(name).hashCode()).isTrue();
    assertThat(root.toFile().list()).isSubsetOf("mirror");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "a/../../x", "/x", "a//x", ".", "a/"})
  void anEntryThatWouldLeaveItsTreeIsRefused(String path) {
    Tree tree =
        new Tree(
            "t",
            "",
            Tree.Use.READ,
            List.of(
                new Tree.Entry("", Tree.Kind.DIRECTORY, null),
                new Tree.Entry(path, Tree.Kind.FILE, null)),
            null);

    assertThatThrownBy(() -> Landing.write(tree, root.resolve("t"), (_, _, _) -> {}))
        .hasMessageContaining("would lead outside");
    assertThat(root).isEmptyDirectory();
  }

  /** Stores keep listings. These bytes are of format 1. */
  @Test
  void aStoredListingStillReads() {
    byte[] stored =
        HexFormat.of()
            .parseHex(
                "010000000100016400022f64000452454144000000020000"
                    + "00094449524543544f525900"
                    + "000166000750524f4752414d01");
    Content content = new Content(new Payload.Stored(DataId.of(new byte[1]), 1));

    assertThat(Listing.read(stored, List.of(content)))
        .containsExactly(
            new Tree(
                "d",
                "/d",
                Tree.Use.READ,
                List.of(
                    new Tree.Entry("", Tree.Kind.DIRECTORY, null),
                    new Tree.Entry("f", Tree.Kind.PROGRAM, content)),
                null));
  }
}
