package dev.behest.client.values;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.hook.Unready;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one part, breadth first. Everything in it is numbered in the order met, so the bytes
 * depend on nothing but the value.
 *
 * <pre>
 * part    = reference node*
 * changes = count address* node*     the first nodes are the new states of those addresses
 * node    = type length bytes count reference*
 * type    = number [name]            the name only the first time; empty for a lambda
 * </pre>
 */
final class GraphWriter {
  /** About what a node takes besides its own bytes. */
  private static final int NODE_OVERHEAD = 12;

  private final Types types;
  private final Surroundings surroundings;
  private final Sink out = new Sink(64);
  private final List<Visit> visits = new ArrayList<>();
  private final IdentityHashMap<Object, Visit> visited = new IdentityHashMap<>(4);
  private final IdentityHashMap<Object, Integer> strings = new IdentityHashMap<>(2);
  private final Map<Class<?>, Integer> typeNumbers = new HashMap<>();
  private final Set<Class<?>> lambdas = new HashSet<>(0);
  private boolean usedStandIns;
  private List<Path> paths = List.of();

  GraphWriter(Types types, Surroundings surroundings) {
    this.types = types;
    this.surroundings = surroundings;
  }

  byte[] encode(@Nullable Object root, String what) {
    Class<?> element = root == null ? null : root.getClass().getComponentType();
    if (element != null && element.isPrimitive()) {
      // Only the count of its references follows its elements.
      out.fit(1);
    }
    writeReference(root, null, what, 0);
    writeNodes(Integer.MAX_VALUE);
    byte[] bytes = out.finish();
    types.tally.encoded.add(bytes);
    return bytes;
  }

  /** Writes the state of objects that the reader has, and copies of those that it lacks. */
  byte[] encodeChanges(List<Visit> changed) {
    out.writeVarInt(changed.size(), true);
    for (Visit visit : changed) {
      requireNonNull(surroundings.addressOf(visit.value)).write(out);
      add(visit.renumbered(visits.size()));
    }
    writeNodes(Integer.MAX_VALUE);
    return out.finish();
  }

  /** Returns bytes to compare an object's state by. It may stop once past {@code enough} bytes. */
  byte[] snapshot(Visit visit, int enough) {
    add(visit.renumbered(0));
    writeNodes(enough);
    return out.finish();
  }

  /** The objects written, by node number. */
  List<Visit> visits() {
    return visits;
  }

  /** The classes of the objects and enum constants written. */
  Stream<Class<?>> classes() {
    return Stream.concat(
        typeNumbers.keySet().stream().filter(type -> type != LambdaForm.class), lambdas.stream());
  }

  /** The paths and files written. */
  List<Path> paths() {
    return paths;
  }

  boolean usedStandIns() {
    return usedStandIns;
  }

  boolean sharesObjectsWith(GraphWriter other) {
    return other.visits.size() < visits.size()
        ? other.sharesObjectsWith(this)
        : visits.stream().anyMatch(visit -> other.visited.containsKey(visit.value));
  }

  @Nullable Visit visitOf(Object value) {
    return visited.get(value);
  }

  private void writeNodes(int enough) {
    for (int next = 0; next < visits.size() && out.position() <= enough; next++) {
      Visit visit = visits.get(next);
      writeState(visit);
      int element = 0;
      for (int i = 0; i < out.children.size(); i++) {
        String label = out.labels.get(i);
        writeReference(out.children.get(i), visit, label, label == null ? element++ : 0);
      }
      out.children.clear();
      out.labels.clear();
    }
  }

  private void writeState(Visit visit) {
    Class<?> type = visit.value.getClass();
    try {
      Form form = Forms.of(type);
      if (type.isHidden()) {
        lambdas.add(type);
      }
      writeType(type.isHidden() ? LambdaForm.class : type);
      int start = out.position();
      out.writeInt(0);
      form.write(visit.value, out, types);
      visit.start = start + Integer.BYTES;
      visit.end = out.position();
      out.patchInt(start, visit.end - visit.start);
      out.writeVarInt(out.children.size(), true);
    } catch (Throwable e) {
      throw Refusal.of(e).at(visit.place(), type);
    }
  }

  private void writeReference(
      @Nullable Object child, @Nullable Visit holder, @Nullable String label, int index) {
    // Outside the try: an order's failure must reach the caller as it is.
    while (child instanceof Unready unready) {
      child = surroundings.resolve(unready);
    }
    if (child != null && !References.isScalar(child)) {
      child = standInFor(child);
    }
    try {
      if (!writeInPlace(child)) {
        Object value = requireNonNull(child);
        Visit visit = visited.get(value);
        Address known = visit == null ? surroundings.addressOf(value) : null;
        if (known != null) {
          known.write(References.tagged(References.KNOWN, out));
          surroundings.referredTo(new Visit(value, 0, holder, label, index));
          return;
        }
        if (visit == null) {
          visit = add(new Visit(value, visits.size(), holder, label, index));
        }
        References.tagged(References.NODE, out).writeVarInt(visit.number, true);
      }
    } catch (Refusal refusal) {
      Object value = requireNonNullElse(child, "null");
      throw refusal.at(new Visit(value, 0, holder, label, index).place(), value.getClass());
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Object standInFor(Object value) {
    Object standIn = surroundings.standInFor(value);
    usedStandIns |= standIn != value;
    return standIn;
  }

  /** Returns false, having written nothing, if the value needs a node. */
  @SuppressWarnings("EnumOrdinal") // Bytes belong to one version of the code.
  private boolean writeInPlace(@Nullable Object value) {
    if (value instanceof String) {
      Integer number = strings.putIfAbsent(value, strings.size());
      if (number != null) {
        References.tagged(References.SAME_STRING, out).writeVarInt(number, true);
        return true;
      }
    }
    if (References.isScalar(value)) {
      References.writeScalar(
          value instanceof String text ? surroundings.naming().textOf(text) : value, out);
    } else if (value != null && Naming.covers(value)) {
      paths = paths.isEmpty() ? new ArrayList<>() : paths;
      paths.add(Naming.pathOf(value));
      out.writeByte(value instanceof File ? References.FILE : References.PATH);
      out.writeText(surroundings.naming().nameOf(paths.getLast()));
    } else if (value instanceof Enum<?> constant) {
      out.writeByte(References.ENUM);
      writeType(constant.getDeclaringClass());
      out.writeVarInt(constant.ordinal(), true);
    } else if (value instanceof Class<?> type) {
      out.writeByte(References.CLASS);
      out.writeText(types.nameOf(type));
    } else if (value instanceof Surroundings.Hole hole) {
      References.tagged(References.HOLE, out).writeVarInt(hole.number(), true);
    } else {
      return false;
    }
    return true;
  }

  private void writeType(Class<?> type) {
    Integer number = typeNumbers.get(type);
    out.writeVarInt(number == null ? typeNumbers.size() : number, true);
    if (number == null) {
      typeNumbers.put(type, typeNumbers.size());
      out.writeText(type == LambdaForm.class ? "" : types.nameOf(type));
    }
  }

  private Visit add(Visit visit) {
    Class<?> element = visit.value.getClass().getComponentType();
    if (element != null && element.isPrimitive()) {
      out.expect(NODE_OVERHEAD + new PrimitiveArrayForm(element).bytes(visit.value));
    }
    visits.add(visit);
    visited.put(visit.value, visit);
    return visit;
  }
}
