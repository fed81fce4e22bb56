package dev.behest.client.files;

import static java.util.Objects.requireNonNullElse;

import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.DataId;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one path stood for: a file, a directory with all that is in it, or nothing.
 *
 * @param name the path as its program has it, or for one that was made, relative to its scratch
 * @param where the same, absolute and without dots
 * @param entries a directory before what is in it; none if there was nothing
 * @param source the path, in the process that passed it
 */
public record Tree(String name, String where, Use use, List<Entry> entries, @Nullable Path source) {
  /** What an order, or its caller, is to do with it. */
  public enum Use {
    READ,
    STREAM,
    /** Only its first entry is listed, and that has no content. */
    WRITE,
    UPDATE,
    /** It is to be written, but the directory for it does not exist. */
    WRITE_NOWHERE,
    /** It is under a shared path. Only its first entry is listed, with no content. */
    IN_PLACE,
    /** An earlier order is writing it, and its output is another input. */
    READ_LATER,
    STREAM_LATER,
    /** A result that was in a scratch directory. */
    MADE,
    /** A result that was somewhere else on its client. */
    FOUND,
    /** A result that names a path of the caller's, whose content its order never had. */
    UNTOUCHED
  }

  /** What an entry is. */
  public enum Kind {
    FILE,
    PROGRAM,
    DIRECTORY,
    /** A pipe or a device, which can be used only where it is. */
    SPECIAL
  }

  /**
   * One file or directory.
   *
   * @param path from the root, with slashes; empty for the root itself
   * @param content null unless it is a file that has any
   */
  public record Entry(String path, Kind kind, @Nullable Content content) {
    public long size() {
      return content == null ? 0 : content.size();
    }

    /** That of no bytes, if it has no content. */
    public DataId id() {
      return content == null ? DataId.of(new byte[0]) : content.id(_ -> {});
    }

    /** Refuses what would lead anywhere but down from {@code root}. */
    Path under(Path root) {
      Path at = root;
      for (String step : path.isEmpty() ? new String[0] : path.split("/", -1)) {
        Path next = at.resolve(step);
        if (step.isEmpty()
            || step.equals(".")
            || step.equals("..")
            || !at.equals(requireNonNullElse(next.getParent(), Path.of("")))) {
          throw new FileException("The name '" + path + "' would lead outside its directory.");
        }
        at = next;
      }
      return at;
    }
  }

  public static Tree ofOne(Content content) {
    return new Tree("", "", Use.MADE, List.of(new Entry("", Kind.FILE, content)), null);
  }

  public Stream<Content> contents() {
    return entries.stream().flatMap(entry -> Stream.ofNullable(entry.content));
  }

  public long size() {
    return entries.stream().mapToLong(Entry::size).sum();
  }

  public boolean isDirectory() {
    return !entries.isEmpty() && entries.getFirst().kind == Kind.DIRECTORY;
  }

  public boolean isWritten() {
    return use == Use.WRITE || use == Use.UPDATE || use == Use.WRITE_NOWHERE;
  }

  /** Whether its name means something to the caller. */
  public boolean isCallers() {
    return use != Use.MADE && use != Use.FOUND;
  }

  public Tree as(Use other) {
    return new Tree(name, where, other, entries, source);
  }

  /** Tells without reading any file. */
  public boolean isSurelySameAs(Tree other) {
    return name.equals(other.name) && use == other.use && matches(other, Content::isSurelySameAs);
  }

  /** A file that was not its program's own is checked by the order that it was staged for. */
  boolean isStillAs(Tree now) {
    return matches(now, (old, content) -> !old.isLent() || old.isSurelySameAs(content));
  }

  /** Hashes what it has to. */
  public boolean hasSameFilesAs(Tree other) {
    return size() == other.size()
        && matches(other, (one, two) -> one.id(_ -> {}).equals(two.id(_ -> {})));
  }

  private boolean matches(Tree other, BiPredicate<Content, Content> areSame) {
    boolean same = entries.size() == other.entries.size();
    for (int i = 0; same && i < entries.size(); i++) {
      Entry a = entries.get(i);
      Entry b = other.entries.get(i);
      same =
          a.path.equals(b.path)
              && a.kind == b.kind
              && a.size() == b.size()
              && (a.content == null || b.content == null || areSame.test(a.content, b.content));
    }
    return same;
  }

  /** All that a result can depend on. Whether an output exists already is left out. */
  public String identity(Carrier carrier) {
    Stream<Object> parts =
        switch (use) {
          case WRITE -> Stream.empty();
          case IN_PLACE -> Stream.of(Snapshots.stampsOf(Path.of(where)));
          default ->
              entries.stream()
                  .map(
                      entry ->
                          List.of(
                              entry.path,
                              entry.kind,
                              entry.content == null ? "" : entry.content.id(carrier)));
        };
    return List.of(name, use == Use.STREAM ? Use.READ : use, parts.toList()).toString();
  }

  static FileException changed(String name) {
    return new FileException(
        ("%s was changed after it was passed to a procedure, and before that had read it. If the procedure"
                + " changes it, mark the parameter @Out or @InOut.")
            .formatted(name));
  }
}
