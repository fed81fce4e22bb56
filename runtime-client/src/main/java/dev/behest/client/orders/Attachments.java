package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Content;
import dev.behest.client.files.Listing;
import dev.behest.client.files.Tree;
import dev.behest.protocol.Payload;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that one encoded value names. */
final class Attachments {
  /** About what is held, and sent, for each file besides its content. */
  static final int BYTES_AN_ENTRY = 400;

  final List<Content> contents;
  final boolean areStreamed;

  // One of these is made from the other, when it is first needed.
  private volatile @Nullable List<Tree> trees;
  private volatile @Nullable Encoded listing;

  Attachments(List<Tree> trees) {
    this.trees = trees;
    this.contents = trees.stream().flatMap(Tree::contents).toList();
    this.areStreamed = trees.stream().allMatch(tree -> tree.use() == Tree.Use.STREAM);
  }

  Attachments(Payload.Filed filed) {
    this.listing = new Encoded(filed.listing());
    this.contents = filed.contents().stream().map(Content::new).toList();
    this.areStreamed = filed.isStreamed();
  }

  List<Tree> trees(Job job) {
    List<Tree> known = trees;
    if (known == null) {
      known = Listing.read(requireNonNull(listing).bytes(job), contents);
      trees = known;
    }
    return known;
  }

  long size() {
    return contents.stream().mapToLong(Content::size).sum();
  }

  boolean areSurelySameAs(Attachments other, Job job) {
    List<Tree> own = trees(job);
    List<Tree> others = other.trees(job);
    return own.size() == others.size()
        && IntStream.range(0, own.size()).allMatch(i -> own.get(i).isSurelySameAs(others.get(i)));
  }

  /** Hashes what has not been hashed. */
  String identity(Job job) {
    return trees(job).stream().map(tree -> tree.identity(job.outside.values())).toList().toString();
  }

  /** {@code place} puts a content where it is to be fetched from. */
  Payload around(Payload value, Function<Content, Payload.Stored> place, Job job) {
    Encoded list = listing;
    if (list == null) {
      list = new Encoded(Listing.write(trees(job)));
      listing = list;
    }
    return new Payload.Filed(
        value, Payloads.inStore(list, job), contents.stream().map(place).toList(), areStreamed);
  }
}
