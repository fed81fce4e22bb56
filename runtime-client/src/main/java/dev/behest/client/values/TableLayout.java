package dev.behest.client.values;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where each entry lies in a hash table that has a crowded bin.
 *
 * <p>The JDK makes such a bin a tree, whose order depends on its whole history, so putting the keys
 * in again cannot repeat it. The copy gets the same nodes with the same links instead, and so later
 * changes also land as they would have. That takes a JVM in which the table's package is open.
 *
 * <pre>
 * layout = 0 | capacity threshold size (hash link)*     entries in iteration order
 * link   = 0 in a list, else IN_TREE, RED, RIGHT and the parent's place in the bin, from 1
 * </pre>
 */
final class TableLayout {
  /** The shortest list that filling a table might turn into a tree. */
  private static final int CROWD = 8;

  private static final int IN_TREE = 1;
  private static final int RED = 2;
  private static final int RIGHT = 4;
  private static final int PARENT_SHIFT = 3;

  private final int capacity;
  private final int threshold;
  private final int[] hashes;
  private final long[] links;

  private TableLayout(int capacity, Source in) {
    this.capacity = capacity;
    threshold = in.readInt();
    hashes = new int[in.readInt()];
    links = new long[hashes.length];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = in.readInt();
      links[i] = in.readVarLong(true);
    }
  }

  /** Takes a {@code HashMap}, a {@code HashSet} or a {@code ConcurrentHashMap}. */
  static void write(Object container, Sink out) throws IllegalAccessException {
    Map<?, ?> map = mapOf(container);
    TableNodes nodes = map == null ? null : TableNodes.of(map);
    Object[] table = nodes == null ? null : (Object[]) nodes.table.get(map);
    if (nodes == null || table == null || !isCrowded(table, nodes)) {
      out.writeVarInt(0, true);
      return;
    }
    out.writeVarInt(table.length, true);
    out.writeInt(nodes.threshold.getInt(map));
    int sizeAt = out.position();
    out.writeInt(0);
    int size = 0;
    List<Object> bin = new ArrayList<>();
    for (Object slot : table) {
      bin.clear();
      for (Object node = nodes.firstOf(slot); node != null; node = nodes.next.get(node)) {
        bin.add(node);
      }
      writeBin(bin, nodes, out);
      size += bin.size();
    }
    out.patchInt(sizeAt, size);
  }

  /** Returns null if the writer had nothing to say. */
  static @Nullable TableLayout read(Source in) {
    int capacity = in.readVarInt(true);
    return capacity == 0 ? null : new TableLayout(capacity, in);
  }

  /**
   * Fills an empty container. Returns false, having done nothing, if this JVM is not open or the
   * keys hash differently now, as those do that hash by identity.
   *
   * @param values null for a set
   */
  boolean fill(Object container, @Nullable Object[] keys, @Nullable Object @Nullable [] values)
      throws ReflectiveOperationException {
    Map<?, ?> map = mapOf(container);
    TableNodes nodes = map == null ? null : TableNodes.of(map);
    if (map == null || nodes == null || !fits(keys, nodes)) {
      return false;
    }
    Object inSets = values == null ? TableNodes.valueInSets() : null;
    Object[] made = new Object[keys.length];
    for (int i = 0; i < made.length; i++) {
      made[i] =
          nodes.newNode(links[i] != 0, hashes[i], keys[i], values == null ? inSets : values[i]);
    }
    var table = (Object[]) Array.newInstance(nodes.table.getType().getComponentType(), capacity);
    int start = 0;
    for (int end = 1; end <= made.length; end++) {
      if (end == made.length || slotOf(end) != slotOf(start)) {
        table[slotOf(start)] = link(Arrays.copyOfRange(made, start, end), start, nodes);
        start = end;
      }
    }
    nodes.table.set(map, table);
    nodes.threshold.setInt(map, threshold);
    nodes.addToSize(map, made.length);
    return true;
  }

  private static @Nullable Map<?, ?> mapOf(Object container) throws IllegalAccessException {
    if (container instanceof HashSet<?> set) {
      return Types.isOpen(HashSet.class) ? TableNodes.mapOf(set) : null;
    }
    return (Map<?, ?>) container;
  }

  private static boolean isCrowded(Object[] table, TableNodes nodes) throws IllegalAccessException {
    for (Object slot : table) {
      int length = 0;
      for (Object node = nodes.firstOf(slot); node != null; node = nodes.next.get(node)) {
        if (++length == CROWD || nodes.isInTree(node)) {
          return true;
        }
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality")
  private static void writeBin(List<Object> bin, TableNodes nodes, Sink out)
      throws IllegalAccessException {
    IdentityHashMap<Object, Integer> places = null;
    if (!bin.isEmpty() && nodes.isInTree(bin.getFirst())) {
      places = new IdentityHashMap<>(bin.size());
      for (Object node : bin) {
        places.put(node, places.size() + 1);
      }
    }
    for (Object node : bin) {
      long link = 0;
      if (places != null) {
        Object parent = nodes.parent.get(node);
        link = IN_TREE | ((long) places.getOrDefault(parent, 0) << PARENT_SHIFT);
        link |= nodes.red.getBoolean(node) ? RED : 0;
        link |= parent != null && nodes.right.get(parent) == node ? RIGHT : 0;
      }
      out.writeInt(nodes.hash.getInt(node));
      out.writeVarLong(link, true);
    }
  }

  private boolean fits(@Nullable Object[] keys, TableNodes nodes) {
    // A concurrent map's threshold is negative while another thread grows it.
    if (keys.length != hashes.length || threshold < 0) {
      return false;
    }
    for (int i = 0; i < keys.length; i++) {
      if (nodes.hashOf(keys[i]) != hashes[i]) {
        return false;
      }
    }
    return true;
  }

  private int slotOf(int entry) {
    return hashes[entry] & (capacity - 1);
  }

  /**
   * Links the nodes of the bin that begins with entry {@code start}. Returns its slot's content.
   */
  private Object link(Object[] bin, int start, TableNodes nodes)
      throws ReflectiveOperationException {
    for (int i = 1; i < bin.length; i++) {
      nodes.next.set(bin[i - 1], bin[i]);
    }
    if (links[start] == 0) {
      return bin[0];
    }
    Object root = null;
    for (int i = 0; i < bin.length; i++) {
      long link = links[start + i];
      int parentPlace = (int) (link >>> PARENT_SHIFT);
      nodes.previous.set(bin[i], i == 0 ? null : bin[i - 1]);
      nodes.red.setBoolean(bin[i], (link & RED) != 0);
      if (parentPlace == 0) {
        root = bin[i];
      } else {
        Object parent = bin[parentPlace - 1];
        nodes.parent.set(bin[i], parent);
        ((link & RIGHT) == 0 ? nodes.left : nodes.right).set(parent, bin[i]);
      }
    }
    return nodes.newTreeBin(bin[0], root);
  }
}
