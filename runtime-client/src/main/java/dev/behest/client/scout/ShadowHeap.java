package dev.behest.client.scout;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.behest.client.scout.Terrain.Variable;
import dev.behest.client.values.StandIns;
import java.lang.reflect.Array;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The heap as a scout sees it: the program's own, but for what the scout has written. The first
 * write to an object makes a copy that stands in for it from then on. References always name the
 * original, so identity is as it will be in the program.
 */
@SuppressWarnings("ReferenceEquality") // Objects are told apart by identity throughout.
final class ShadowHeap implements StandIns {
  private static final class Patch {
    /** Whether the scout made the object, and so may write to it. */
    boolean isOwn;

    @Nullable Object standIn;

    /** Its unknown elements or fields. */
    final BitSet unknown = new BitSet(0);

    /** Whether it has changed in a way that the scout could not follow. */
    boolean isLost;
  }

  private static final Patch NONE = new Patch();
  private static final int RECENT = 4;

  private final Inertness inertness;

  /** Weak, since one scout may run a whole loop and make objects on each turn. */
  private final Map<Object, Patch> patches = weakIdentityMap();

  /** The patches of the program's own objects, which are far fewer. */
  private final Map<Object, Patch> changed = weakIdentityMap();

  private final Map<Variable, @Nullable Object> statics = new HashMap<>();

  // These spare an inner loop the look-up.
  private final @Nullable Object[] recentObjects = new Object[RECENT];
  private final Patch[] recentPatches = new Patch[RECENT];
  private int nextRecent;

  ShadowHeap(Inertness inertness) {
    this.inertness = inertness;
  }

  /** Notes that the scout has just made the object. */
  <T> T adopt(T made) {
    patch(made, true);
    return made;
  }

  /** The object to read in place of this one. */
  Object current(Object object) {
    Object standIn = find(object).standIn;
    return standIn != null ? standIn : object;
  }

  /** The object to write in place of this one. If there can be none, it is lost. */
  Object writable(Object object) throws ReflectiveOperationException {
    Patch patch = patch(object);
    if (!patch.isOwn && patch.standIn == null) {
      boolean wasLost = patch.isLost;
      patch.isLost = true;
      patch.standIn = Copies.of(object, inertness);
      patch.isLost = wasLost;
    }
    return patch.standIn != null ? patch.standIn : object;
  }

  void lose(Object object) {
    patch(object).isLost = true;
  }

  boolean isWhole(Object object) {
    Patch patch = find(object);
    return !patch.isLost && patch.unknown.isEmpty();
  }

  @Nullable Object element(Object array, int index) {
    Patch patch = find(array);
    Object source = patch.standIn != null ? patch.standIn : array;
    Object value;
    if (source instanceof Object[] references) {
      value = references[index];
    } else if (source instanceof double[] numbers) {
      value = numbers[index];
    } else if (source instanceof int[] numbers) {
      value = numbers[index];
    } else {
      value =
          Slots.from(Array.get(source, index), Type.getType(source.getClass().getComponentType()));
    }
    return patch.isLost || patch.unknown.get(index) ? Unknown.VALUE : value;
  }

  void setElement(Object array, int index, @Nullable Object value)
      throws ReflectiveOperationException {
    Objects.checkIndex(index, Array.getLength(array));
    if (mark(array, index, value)) {
      Object target = writable(array);
      if (target instanceof double[] numbers && value instanceof Double number) {
        numbers[index] = number;
      } else if (target instanceof int[] numbers && value instanceof Integer number) {
        numbers[index] = number;
      } else {
        Class<?> type = target.getClass().getComponentType();
        Array.set(target, index, type.isPrimitive() ? Arithmetic.convert(value, type) : value);
      }
    }
  }

  @Nullable Object field(Object holder, Variable variable) throws IllegalAccessException {
    Patch patch = find(holder);
    return patch.isLost || patch.unknown.get(variable.number())
        ? Unknown.VALUE
        : Slots.from(variable.field().get(current(holder)), variable.type());
  }

  void setField(Object holder, Variable variable, @Nullable Object value)
      throws ReflectiveOperationException {
    if (mark(holder, variable.number(), value)) {
      variable.field().set(writable(holder), Slots.to(value, variable.type()));
    }
  }

  @Nullable Object staticField(Variable variable) throws IllegalAccessException {
    return statics.containsKey(variable)
        ? statics.get(variable)
        : Slots.from(variable.field().get(null), variable.type());
  }

  void setStaticField(Variable variable, @Nullable Object value) {
    statics.put(variable, value);
  }

  /** Returns whether the value can be stored. If not, the slot is unknown. */
  private boolean mark(Object holder, int slot, @Nullable Object value) {
    boolean real = Unknown.isReal(value);
    patch(holder).unknown.set(slot, !real);
    return real;
  }

  @Override
  public Object standInFor(Object object) {
    if (object instanceof Closure closure) {
      return closure.real();
    } else if (!isWhole(object)) {
      throw new Unknown.Skip();
    }
    return current(object);
  }

  @Override
  public boolean isOwn(Object object) {
    return find(object).isOwn;
  }

  @Override
  public boolean hasChangedAny(Predicate<Object> among) {
    return changed.keySet().stream().anyMatch(among);
  }

  private Patch find(Object object) {
    for (int i = 0; i < RECENT; i++) {
      if (recentObjects[i] == object) {
        return recentPatches[i];
      }
    }
    nextRecent = (nextRecent + 1) % RECENT;
    recentObjects[nextRecent] = object;
    recentPatches[nextRecent] = patches.getOrDefault(object, NONE);
    return recentPatches[nextRecent];
  }

  private static Map<Object, Patch> weakIdentityMap() {
    return Caffeine.newBuilder().weakKeys().executor(Runnable::run).<Object, Patch>build().asMap();
  }

  private Patch patch(Object object) {
    return patch(object, false);
  }

  private Patch patch(Object object, boolean isOwn) {
    Patch patch = find(object);
    if (patch == NONE) {
      patch = new Patch();
      patch.isOwn = isOwn;
      patches.put(object, patch);
      if (!isOwn) {
        changed.put(object, patch);
      }
      for (int i = 0; i < RECENT; i++) {
        recentPatches[i] = recentObjects[i] == object ? patch : recentPatches[i];
      }
    }
    return patch;
  }
}
