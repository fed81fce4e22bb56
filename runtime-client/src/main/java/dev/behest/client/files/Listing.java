package dev.behest.client.files;

import dev.behest.client.files.Tree.Entry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Trees as bytes, without their contents. Stores keep these, so the format must stay readable. */
public final class Listing {
  private static final int FORMAT = 1;

  private Listing() {}

  public static byte[] write(List<Tree> trees) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeByte(FORMAT);
      out.writeInt(trees.size());
      for (Tree tree : trees) {
        out.writeUTF(tree.name());
        out.writeUTF(tree.where());
        out.writeUTF(tree.use().name());
        out.writeInt(tree.entries().size());
        for (Entry entry : tree.entries()) {
          if (entry.kind() == Tree.Kind.SPECIAL
              && !tree.isWritten()
              && tree.use() != Tree.Use.IN_PLACE) {
            throw new FileException(
                entry.under(Path.of(tree.name()))
                    + " is a pipe or a device, and cannot travel. Copy it to a file first.");
          }
          out.writeUTF(entry.path());
          out.writeUTF(entry.kind().name());
          out.writeBoolean(entry.content() != null);
        }
      }
    } catch (IOException e) {
      throw new FileException("Cannot list a file", e);
    }
    return bytes.toByteArray();
  }

  /** {@code contents} are those of the trees' entries, in order. */
  public static List<Tree> read(byte[] listing, List<Content> contents) {
    Iterator<Content> next = contents.iterator();
    List<Tree> trees = new ArrayList<>();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(listing))) {
      if (in.readByte() != FORMAT) {
        throw new IOException("it is of a later release");
      }
      for (int count = in.readInt(); trees.size() < count; ) {
        String name = in.readUTF();
        String where = in.readUTF();
        Tree.Use use = Tree.Use.valueOf(in.readUTF());
        List<Entry> entries = new ArrayList<>();
        for (int size = in.readInt(); entries.size() < size; ) {
          entries.add(
              new Entry(
                  in.readUTF(),
                  Tree.Kind.valueOf(in.readUTF()),
                  in.readBoolean() ? next.next() : null));
        }
        trees.add(new Tree(name, where, use, entries, null));
      }
    } catch (IOException e) {
      throw new FileException("Cannot read a list of files", e);
    }
    return trees;
  }
}
