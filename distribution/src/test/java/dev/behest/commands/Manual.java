package dev.behest.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** One page of the manual. */
record Manual(Path file, Node document) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  static Manual page(String name) throws IOException {
    Path file = ROOT.resolve(name);
    return new Manual(file, Parser.builder().build().parse(Files.readString(file)));
  }

  static List<String> names() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .map(it -> ROOT.relativize(it).toString())
          .filter(it -> it.endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  List<String> blocks(String language) {
    return all(document, FencedCodeBlock.class)
        .filter(block -> block.getInfo().equals(language))
        .map(FencedCodeBlock::getLiteral)
        .toList();
  }

  List<String> links() {
    return Stream.concat(
            all(document, Link.class).map(Link::getDestination),
            all(document, Image.class).map(Image::getDestination))
        .toList();
  }

  List<String> anchors() {
    return all(document, Heading.class)
        .map(TextContentRenderer.builder().build()::render)
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static <T extends Node> Stream<T> all(Node node, Class<T> type) {
    Stream<T> below =
        Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
            .flatMap(it -> all(it, type));
    return type.isInstance(node) ? Stream.concat(Stream.of(type.cast(node)), below) : below;
  }
}
