package dev.behest.client.streams;

import dev.behest.client.files.Tree;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that is fetched as it is read. It has its caller's name, whose parts are ordinary paths.
 */
public final class StreamedPath implements Path {
  final Feed feed;
  private final Tree tree;
  private final Path name;
  private final Supplier<Path> whole;

  /** {@code whole} makes a real file of it. */
  public StreamedPath(Tree tree, Feed feed, Supplier<Path> whole) {
    this.tree = tree;
    this.name = Path.of(tree.name());
    this.feed = feed;
    this.whole = whole;
  }

  /** What it stands for, to be passed on. */
  public Tree tree() {
    return tree;
  }

  Path whole() {
    return whole.get();
  }

  @Override
  public FileSystem getFileSystem() {
    return StreamedFileSystem.INSTANCE;
  }

  @Override
  public File toFile() {
    return whole().toFile();
  }

  @Override
  public URI toUri() {
    return whole().toUri();
  }

  @Override
  public boolean isAbsolute() {
    return name.isAbsolute();
  }

  @Override
  public @Nullable Path getRoot() {
    return name.getRoot();
  }

  @Override
  public @Nullable Path getFileName() {
    return name.getFileName();
  }

  @Override
  public @Nullable Path getParent() {
    return name.getParent();
  }

  @Override
  public int getNameCount() {
    return name.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return name.getName(index);
  }

  @Override
  public Path subpath(int from, int to) {
    return name.subpath(from, to);
  }

  @Override
  public boolean startsWith(Path other) {
    return name.startsWith(nameOf(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return name.endsWith(nameOf(other));
  }

  @Override
  public Path normalize() {
    return this;
  }

  @Override
  public Path resolve(Path other) {
    return name.resolve(nameOf(other));
  }

  @Override
  public Path relativize(Path other) {
    return name.relativize(nameOf(other));
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return this;
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers)
      throws IOException {
    throw new NotDirectoryException(toString());
  }

  @Override
  public int compareTo(Path other) {
    return name.compareTo(nameOf(other));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StreamedPath streamed && name.equals(streamed.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name.toString();
  }

  private static Path nameOf(Path path) {
    return path instanceof StreamedPath streamed ? streamed.name : path;
  }
}
