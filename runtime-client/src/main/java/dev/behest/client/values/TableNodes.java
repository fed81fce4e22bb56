package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The private parts of a {@link HashMap} or a {@link ConcurrentHashMap}. Both keep a table of bins.
 * A bin is a list of nodes, and the nodes of a crowded bin also form a red-black tree.
 */
final class TableNodes {
  private static final ClassValue<TableNodes> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected TableNodes computeValue(Class<?> type) {
          try {
            return new TableNodes(type);
          } catch (ReflectiveOperationException e) {
            throw Refusal.of(e);
          }
        }
      };

  final Field table;
  final Field threshold;
  final Field hash;
  final Field next;
  final Field previous;
  final Field parent;
  final Field left;
  final Field right;
  final Field red;

  private final Field size;
  private final Constructor<?> listNode;
  private final Constructor<?> treeNode;
  private final @Nullable TreeHead treeHead;

  /** What a {@link ConcurrentHashMap} puts in front of a tree's nodes. */
  private record TreeHead(Constructor<?> constructor, Field first, Field root) {}

  private TableNodes(Class<?> type) throws ReflectiveOperationException {
    boolean concurrent = type == ConcurrentHashMap.class;
    Class<?> list = Class.forName(type.getName() + "$Node");
    Class<?> tree = Class.forName(type.getName() + "$TreeNode");
    table = field(type, "table");
    threshold = field(type, concurrent ? "sizeCtl" : "threshold");
    size = field(type, concurrent ? "baseCount" : "size");
    hash = field(list, "hash");
    next = field(list, "next");
    previous = field(tree, "prev");
    parent = field(tree, "parent");
    left = field(tree, "left");
    right = field(tree, "right");
    red = field(tree, "red");
    listNode = constructor(list, int.class, Object.class, Object.class, list);
    if (concurrent) {
      Class<?> head = Class.forName(type.getName() + "$TreeBin");
      treeNode = constructor(tree, int.class, Object.class, Object.class, list, tree);
      treeHead = new TreeHead(constructor(head, tree), field(head, "first"), field(head, "root"));
    } else {
      treeNode = constructor(tree, int.class, Object.class, Object.class, list);
      treeHead = null;
    }
  }

  /** Returns null if this JVM was started without opening the map's package. */
  static @Nullable TableNodes of(Map<?, ?> map) {
    Class<?> type = map instanceof HashMap ? HashMap.class : ConcurrentHashMap.class;
    return Types.isOpen(type) ? BY_CLASS.get(type) : null;
  }

  /** The map that holds a set's elements. Only if {@link HashSet} is open. */
  static Map<?, ?> mapOf(Set<?> set) throws IllegalAccessException {
    return (Map<?, ?>) SetFields.MAP.get(set);
  }

  /** What a set's map has as every value. Only if {@link HashSet} is open. */
  static Object valueInSets() throws IllegalAccessException {
    return SetFields.PRESENT.get(null);
  }

  /** A set's {@code readObject} narrows its load factor. Only if {@link HashSet} is open. */
  static void setLoadFactor(Set<?> set, float loadFactor) throws IllegalAccessException {
    SetFields.LOAD_FACTOR.setFloat(mapOf(set), loadFactor);
  }

  /** The hash that the map would store with this key. */
  int hashOf(@Nullable Object key) {
    int code = key == null ? 0 : key.hashCode();
    int spread = code ^ (code >>> 16);
    return treeHead == null ? spread : spread & Integer.MAX_VALUE;
  }

  /** The node that iteration meets first in a slot of the table. */
  @Nullable Object firstOf(@Nullable Object bin) throws IllegalAccessException {
    return treeHead != null && treeHead.constructor.getDeclaringClass().isInstance(bin)
        ? treeHead.first.get(bin)
        : bin;
  }

  boolean isInTree(@Nullable Object node) {
    return treeNode.getDeclaringClass().isInstance(node);
  }

  Object newNode(boolean inTree, int keyHash, @Nullable Object key, @Nullable Object value)
      throws ReflectiveOperationException {
    if (inTree && treeHead != null) {
      return treeNode.newInstance(keyHash, key, value, null, null);
    }
    return (inTree ? treeNode : listNode).newInstance(keyHash, key, value, null);
  }

  /** What the table's slot holds for a tree whose nodes are linked. */
  Object newTreeBin(Object first, @Nullable Object root) throws ReflectiveOperationException {
    if (treeHead == null) {
      return first;
    }
    // The constructor would make a tree of its own from the real nodes.
    Object head = treeHead.constructor.newInstance(newNode(true, 0, 0, 0));
    treeHead.first.set(head, first);
    treeHead.root.set(head, requireNonNull(root));
    return head;
  }

  /** Adds, since a concurrent map's size is this field plus counters that may not be zero. */
  void addToSize(Map<?, ?> map, int entries) throws IllegalAccessException {
    if (treeHead == null) {
      size.setInt(map, size.getInt(map) + entries);
    } else {
      size.setLong(map, size.getLong(map) + entries);
    }
  }

  private static Field field(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw Refusal.of(e);
    }
  }

  private static Constructor<?> constructor(Class<?> type, Class<?>... parameters)
      throws NoSuchMethodException {
    Constructor<?> constructor = type.getDeclaredConstructor(parameters);
    constructor.setAccessible(true);
    return constructor;
  }

  private static final class SetFields {
    static final Field MAP = field(HashSet.class, "map");
    static final Field LOAD_FACTOR = field(HashMap.class, "loadFactor");
    static final Field PRESENT = field(HashSet.class, "PRESENT");
  }
}
