package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses what a {@link GraphWriter} wrote into nodes, and has them assembled. */
final class GraphReader {
  private final Source in;

  /** The objects of earlier parts, by address. */
  private final @Nullable Object[] @Nullable [] known;

  private final @Nullable Object[] holeValues;
  private final List<Node> nodes = new ArrayList<>();
  private final List<String> strings = new ArrayList<>();
  private final List<Class<?>> typesMet = new ArrayList<>();
  private final Map<Class<?>, Object[]> enumConstants = new HashMap<>();
  private boolean reachesOutside;
  private final Function<String, Path> paths;

  GraphReader(
      byte[] bytes,
      Types types,
      @Nullable Object[] @Nullable [] known,
      @Nullable Object[] holeValues,
      Function<String, Path> paths) {
    this.paths = paths;
    this.in = new Source(bytes, types);
    types.tally.decoded.add(bytes);
    this.known = known;
    this.holeValues = holeValues;
  }

  @Nullable Object decode() {
    Object root;
    try {
      root = readReference();
      readNodes();
    } catch (Refusal refusal) {
      throw new CannotTravelException("A value cannot arrive: " + refusal.getMessage(), refusal);
    }
    if (root instanceof Node node) {
      new Assembly(in).complete(node);
      return node.value;
    }
    return root;
  }

  /** Gives the known objects their new states. */
  void applyChanges() {
    int count = in.readVarInt(true);
    for (int i = 0; i < count; i++) {
      Node node = node(i);
      node.value = at(Address.read(in));
      node.existing = true;
    }
    readNodes();
    List<Node> changed = nodes.subList(0, count);
    for (Node node : changed) {
      Object target = requireNonNull(node.value);
      if (target.getClass() != node.type) {
        throw ViewForm.cannotWriteThrough().at("Part of an @InOut argument", target.getClass());
      }
    }
    Assembly assembly = new Assembly(in);
    // Fields first: a table may hash a changed object by way of an unchanged one.
    changed.stream()
        .filter(node -> node.form().making() == Form.Making.ASSIGNED)
        .forEach(assembly::complete);
    changed.forEach(assembly::complete);
  }

  /** The objects made, by node number. */
  @Nullable Object[] objects() {
    @Nullable Object[] objects = new Object[nodes.size()];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = nodes.get(i).value;
    }
    return objects;
  }

  /** Whether the value shares memory with an earlier part, or has paths of one order. */
  boolean reachesOutside() {
    return reachesOutside;
  }

  private void readNodes() {
    for (int next = 0; next < nodes.size(); next++) {
      Node node = nodes.get(next);
      node.type = readType();
      int length = in.readInt();
      node.offset = in.position();
      in.setPosition(node.offset + length);
      node.children = new Object[in.readVarInt(true)];
      for (int i = 0; i < node.children.length; i++) {
        node.children[i] = readReference();
      }
    }
  }

  private @Nullable Object readReference() {
    byte tag = in.readByte();
    return switch (tag) {
      case References.STRING -> {
        strings.add(in.readText());
        yield strings.getLast();
      }
      case References.SAME_STRING -> strings.get(in.readVarInt(true));
      case References.ENUM ->
          enumConstants.computeIfAbsent(readType(), Class::getEnumConstants)[in.readVarInt(true)];
      case References.CLASS -> in.types.named(in.readText());
      case References.NODE -> {
        Node node = node(in.readVarInt(true));
        node.holders++;
        yield node;
      }
      case References.KNOWN -> at(Address.read(in));
      case References.PATH, References.FILE -> {
        reachesOutside = true;
        Path path = paths.apply(in.readText());
        yield tag == References.FILE ? path.toFile() : path;
      }
      case References.HOLE -> holeValues[in.readVarInt(true)];
      default -> References.readScalar(tag, in);
    };
  }

  private Class<?> readType() {
    int number = in.readVarInt(true);
    if (number == typesMet.size()) {
      String name = in.readText();
      typesMet.add(name.isEmpty() ? LambdaForm.class : in.types.named(name));
    }
    return typesMet.get(number);
  }

  private Node node(int number) {
    if (number == nodes.size()) {
      nodes.add(new Node());
    }
    return nodes.get(number);
  }

  private @Nullable Object at(Address address) {
    reachesOutside = true;
    @Nullable Object[] part = address.part() < known.length ? known[address.part()] : null;
    if (part == null) {
      throw new IllegalArgumentException(
          "These bytes refer to argument " + address.part() + ", which was not captured with them");
    }
    return part[address.node()];
  }
}
