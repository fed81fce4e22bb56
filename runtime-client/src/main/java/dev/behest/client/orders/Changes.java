package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.scout.Arithmetic;
import dev.behest.client.values.Captured;
import dev.behest.client.values.Codec;
import dev.behest.hook.Access;
import dev.behest.hook.Heap;
import dev.behest.hook.Unready;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.IllegalFormatException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one method has pending, by the object that they are to.
 *
 * <p>A change is an entry in the method's scope: a {@link Write}, or an order with {@code @InOut}
 * arguments. Entries settle in program order and stop at the first failure, so the heap is only
 * ever in a state that plain {@code java} passes through. The method itself runs ahead of that
 * state. Where it reads a slot that a write is held for, it is given that write's value; where it
 * looks into a changing object in any other way, it waits.
 */
@SuppressWarnings("ReferenceEquality") // Objects are told apart by identity throughout.
final class Changes implements Heap {
  /** What is pending for one object: either writes, or one order. */
  private static final class Held {
    Pending last;
    final Map<@Nullable Object, Write> latest = new HashMap<>();
    int adds;

    Held(Pending first) {
      last = first;
    }
  }

  private final MethodScope scope;
  private final Attempt attempt;
  private final Views views = new Views();
  private final IdentityHashMap<Object, Held> held = new IdentityHashMap<>();
  private final Map<LocalOrder, List<Object>> heldByOrders = new HashMap<>();
  private @Nullable Pending lastChange;
  private @Nullable Pending lastToReferences;
  private @Nullable Pending lastPrint;

  /** Spare an inner loop the look-up. */
  private @Nullable Object clean;

  private @Nullable Object alsoClean;

  Changes(MethodScope scope, Attempt attempt) {
    this.scope = scope;
    this.attempt = attempt;
  }

  @Override
  public boolean isClean(@Nullable Object target) {
    if (held.isEmpty() || target == clean || target == alsoClean) {
      return true;
    }
    if (held.containsKey(target)) {
      return false;
    }
    alsoClean = clean;
    clean = target;
    return true;
  }

  @Override
  public void touch(@Nullable Object target) {
    Held changes = held.get(target);
    if (changes != null) {
      scope.settleThrough(changes.last);
    }
  }

  @Override
  public void touchReachable(@Nullable Object target) {
    if (target == null || held.isEmpty() || Codec.isImmutable(target)) {
      return;
    }
    if (target.getClass().isArray() && target.getClass().getComponentType().isPrimitive()) {
      touch(target);
    } else if (!Reach.isSurelyClean(target, this::isClean)) {
      scope.settleThrough(lastChange);
    }
  }

  @Override
  public void touchStatic(String field) {
    if (!held.isEmpty()) {
      touchReachable(Reach.staticValue(field, attempt.job.code().loader()));
    }
  }

  @Override
  public void settleUnlessScalars(@Nullable Object array) {
    if (array != null && !isScalar(array.getClass()) && !holdsScalars(array)) {
      scope.settle();
    }
  }

  private boolean holdsScalars(@Nullable Object array) {
    touch(array);
    return array instanceof Object[] values
        && Arrays.stream(values).allMatch(value -> value == null || isScalar(value.getClass()));
  }

  private static boolean isScalar(Class<?> type) {
    return type == String.class || Checked.unboxed(type).isPrimitive() || Containers.isName(type);
  }

  /** Waits for the changes to all that a call has captured. Returns whether there were any. */
  boolean touchAll(Captured captured) {
    if (held.isEmpty()) {
      return false;
    }
    int before = held.size();
    captured
        .objects()
        .forEach(
            object ->
                scope.settleThrough(Captured.hidesItsState(object) ? lastChange : lastTo(object)));
    return held.size() != before;
  }

  @Override
  public void flushPrints() {
    scope.settleThrough(lastPrint);
  }

  /** Notes that a pending order will change its {@code @InOut} arguments, which are clean. */
  void expect(LocalOrder order, Captured arguments) {
    List<Object> objects = arguments.changeable();
    if (objects.stream().anyMatch(Captured::hidesItsState)) {
      scope.settleThrough(order);
      return;
    }
    Held changes = new Held(order);
    objects.forEach(object -> hold(object, changes));
    heldByOrders.put(order, objects);
  }

  @Override
  public boolean write(
      Access access, @Nullable Object receiver, @Nullable Object key, @Nullable Object value) {
    if (access == Access.PRINT_FORMATTED) {
      return printFormatted(receiver, key, value);
    }
    Object target = receiver == null && access.isPrint() ? System.out : receiver;
    scope.makeRoom();
    if (lastTo(target) instanceof LocalOrder order) {
      scope.settleThrough(order);
    }
    if (target == null || scope.isIdle() || !canHoldBack(access, target, key, value)) {
      scope.settle();
      return false;
    }
    Object slot = access == Access.ADD ? (Object) sizeOf((List<?>) target) : key;
    Write write =
        new Write(
            access,
            target,
            slot,
            pending(
                value,
                access == Access.STORE ? target.getClass().getComponentType() : Object.class));
    scope.append(write);
    if (access.isPrint()) {
      lastPrint = write;
      return true;
    }
    Held changes = held.containsKey(target) ? requireNonNull(held.get(target)) : new Held(write);
    changes.last = write;
    changes.latest.put(slot, write);
    changes.adds += access == Access.ADD ? 1 : 0;
    hold(target, changes);
    return true;
  }

  private boolean printFormatted(
      @Nullable Object stream, @Nullable Object format, @Nullable Object values) {
    try {
      if (format instanceof String text && holdsScalars(values)) {
        return write(Access.PRINT, stream, null, text.formatted((Object[]) requireNonNull(values)));
      }
    } catch (IllegalFormatException e) {
      // The caller's own call prints as far as the mistake, and then throws.
    }
    scope.settle();
    return false;
  }

  /** A write that would throw is left to the caller, so that the exception is the JVM's own. */
  private boolean canHoldBack(
      Access access, Object target, @Nullable Object key, @Nullable Object value) {
    Class<?> type =
        value instanceof Pending pending
            ? Checked.boxed(pending.type())
            : value == null ? null : value.getClass();
    return switch (access) {
      case STORE -> {
        Class<?> element = target.getClass().getComponentType();
        yield isBelow(key, Array.getLength(target))
            && (element.isPrimitive() || type == null || element.isAssignableFrom(type));
      }
      case ADD -> Containers.isGrowableList(target);
      case SET -> Containers.isGrowableList(target) && isBelow(key, sizeOf((List<?>) target));
      case PUT -> Containers.isChangeableMap(target) && isPlainKey(target, key);
      // Printing any other object would call its toString, later than the program does.
      default -> JobConsole.isConsole(target) && type != null && isScalar(type);
    };
  }

  /**
   * A sorted map throws if its keys are not of one class, also those that it has yet to be given.
   */
  private boolean isPlainKey(Object map, @Nullable Object key) {
    return key != null
        && Containers.isPlainKey(map, key)
        && !(map instanceof TreeMap
            && lastTo(map) instanceof Write last
            && requireNonNull(last.key).getClass() != key.getClass());
  }

  private Pending pending(@Nullable Object value, Class<?> slotType) {
    if (value instanceof Pending pending) {
      return slotType.isPrimitive() ? (Pending) scope.convert(pending, slotType) : pending;
    }
    return slotType.isPrimitive()
        ? new Ready(attempt, Arithmetic.convert(value, slotType), slotType)
        : new Ready(attempt, value, value == null ? Object.class : value.getClass());
  }

  @Override
  public @Nullable Unready read(Access access, @Nullable Object target, @Nullable Object key) {
    if (target == null) {
      return null;
    }
    Containers.Shows shows =
        access == Access.ELEMENT ? Containers.Shows.ITSELF : Containers.shows(target);
    // Java does not say whether an open listing shows later changes, so it need not wait for any.
    if (shows == Containers.Shows.UNKNOWN
        && Containers.listsDirectory(target)
        && !attempt.job.code().loader().code().filtersDirectories()) {
      return null;
    }
    boolean byKey = access == Access.LOOK_UP || access == Access.SEARCH;
    // Looking a key up changes a LinkedHashMap that keeps access order, and none says if it does.
    if (shows == Containers.Shows.UNKNOWN
        || (byKey && !isPlainKey(target, key))
        || (access == Access.LOOK_UP && target instanceof LinkedHashMap)) {
      scope.settle();
      return null;
    }
    Held changes = held.get(target);
    if (changes != null && changes.last instanceof Write && access.mayBeUnready()) {
      if (access == Access.SIZE && target instanceof List<?> list) {
        return new Ready(attempt, sizeOf(list), int.class);
      }
      Write write = access == Access.SIZE ? null : changes.latest.get(key);
      if (write != null) {
        return access == Access.SEARCH ? new Ready(attempt, true, boolean.class) : write.value;
      }
      if (access != Access.SIZE
          && (access != Access.GET || isBelow(key, ((List<?>) target).size()))) {
        return null;
      }
    }
    if (!held.isEmpty()) {
      Object behind = shows == Containers.Shows.ITSELF ? target : views.behind(target);
      scope.settleThrough(
          behind != null
              ? lastTo(behind)
              : shows == Containers.Shows.AN_ARRAY ? lastToReferences : lastChange);
    }
    return null;
  }

  @Override
  public void viewed(Object view, Object source) {
    views.add(view, source);
  }

  /** To be called with each entry of the scope that has settled. */
  void made(Pending entry) {
    if (entry instanceof Write write && !write.access.isPrint()) {
      Held changes = requireNonNull(held.get(write.target));
      changes.latest.remove(write.key, write);
      changes.adds -= write.access == Access.ADD ? 1 : 0;
      if (changes.last == write) {
        held.remove(write.target);
      }
    } else if (entry instanceof LocalOrder order && heldByOrders.containsKey(order)) {
      heldByOrders.remove(order).forEach(held::remove);
    }
  }

  /** An entry has failed, and none after it will be made. */
  void dropAll() {
    held.clear();
    heldByOrders.clear();
  }

  private void hold(Object target, Held changes) {
    held.put(target, changes);
    lastChange = changes.last;
    if (target instanceof Object[]) {
      lastToReferences = changes.last;
    }
    clean = clean == target ? null : clean;
    alsoClean = alsoClean == target ? null : alsoClean;
  }

  private @Nullable Pending lastTo(@Nullable Object target) {
    Held changes = held.get(target);
    return changes == null ? null : changes.last;
  }

  private int sizeOf(List<?> list) {
    Held changes = held.get(list);
    return list.size() + (changes == null ? 0 : changes.adds);
  }

  private static boolean isBelow(@Nullable Object index, int size) {
    return index instanceof Integer i && i >= 0 && i < size;
  }
}
