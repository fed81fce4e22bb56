package dev.behest.client.files;

import dev.behest.client.files.Tree.Entry;
import dev.behest.client.files.Tree.Kind;
import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.JobId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes real files of trees. */
public interface Copier {
  /** How the copy may be used. */
  enum Mode {
    READ_ONLY,
    OWN,
    /** The same, and it is the only copy that will be made. */
    LAST
  }

  /** Makes a new file. */
  void copy(Content content, Path target, Mode mode) throws IOException;

  /** {@code giveWay} waits a moment, while a content that was lost is being made again. */
  static Copier of(Carrier carrier, JobId job, Runnable giveWay) {
    return (content, target, mode) -> {
      if (mode == Mode.LAST) {
        content.moveTo(target, carrier, job, giveWay);
      } else {
        content.copyTo(target, mode == Mode.READ_ONLY, carrier, job, giveWay);
      }
    };
  }

  /** Leaves alone the files that are there already. */
  default void copy(Tree tree, Path root, Mode mode) throws IOException {
    for (Entry entry : tree.entries()) {
      Path target = entry.under(root);
      Content content = entry.content();
      if (entry.kind() == Kind.DIRECTORY) {
        Files.createDirectories(target);
      } else if (!Files.exists(target)) {
        if (content == null) {
          Files.createFile(target);
        } else {
          // The permissions of a link are also the cache's.
          copy(
              content,
              target,
              mode == Mode.READ_ONLY && entry.kind() == Kind.PROGRAM ? Mode.OWN : mode);
        }
        var _ = entry.kind() == Kind.PROGRAM && target.toFile().setExecutable(true, false);
        var _ = mode == Mode.READ_ONLY && target.toFile().setReadOnly();
      }
    }
  }
}
