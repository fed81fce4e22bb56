package dev.behest.client.orders;

import dev.behest.client.code.JobLoader;
import dev.behest.client.scout.Scout;
import dev.behest.client.values.Blanks;
import dev.behest.client.values.Codec;
import dev.behest.client.values.KnownParts;
import dev.behest.client.values.Untouched;
import dev.behest.codegen.ahead.CallReach;
import dev.behest.codegen.effects.Accesses;
import dev.behest.hook.Access;
import dev.behest.hook.Lookout;
import dev.behest.hook.Watcher;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@link Untouched} true while one method's loop runs. A call is taken to write all that
 * can be reached from its operands and from the static fields that it uses. Whatever cannot be
 * followed counts as writing everything.
 */
final class WriteWatch implements Watcher {
  private record Site(@Nullable Access access, CallReach reach) {}

  /** A longer walk could cost more than the comparison that it saves. */
  private static final int MOST_OBJECTS = 4096;

  /** These hold nothing of the program's, and carry no word from another thread. */
  private static final Set<Class<?>> LEAVES =
      Set.of(Locale.class, StringBuilder.class, BitSet.class, Random.class, SplittableRandom.class);

  private final LocalOrder running;
  private final Job job;
  private final Untouched untouched = new Untouched();
  private int initializers;

  WriteWatch(LocalOrder running) {
    this.running = running;
    this.job = running.job();
  }

  boolean isNeeded() {
    return !untouched.isEmpty();
  }

  Untouched untouched(KnownParts known) {
    Guesses guesses = running.guesses;
    if (guesses != null && guesses.initializers != initializers) {
      initializers = guesses.initializers;
      untouched.touchAll();
    }
    untouched.follow(known);
    return untouched;
  }

  /** A write that was held back, or an order's changes, are about to be made. */
  void settling(Pending entry) {
    if (entry instanceof Write write) {
      untouched.touch(write.target);
    } else if (entry instanceof LocalOrder order && order.restores) {
      untouched.touchAll();
    }
  }

  @Override
  public void store(@Nullable Object target) {
    untouched.touch(target);
  }

  @Override
  public void anything() {
    untouched.touchAll();
  }

  @Override
  public void call(Lookout lookout, @Nullable Object[] operands) {
    Site site = siteOf(lookout);
    Object first = operands.length == 0 ? null : operands[0];
    if (first != null && site.access != null && !site.access.isPrint()) {
      boolean byKey =
          site.access == Access.LOOK_UP
              || site.access == Access.SEARCH
              || site.access == Access.PUT;
      boolean isPlain = Containers.shows(first) != Containers.Shows.UNKNOWN;
      if (isPlain && !byKey && !site.access.isWrite()) {
        return;
      } else if (byKey
          ? Containers.isChangeableMap(first) && operands.length > 1 && isJdkKey(first, operands[1])
          : Containers.isGrowableList(first)) {
        untouched.touch(first);
        return;
      }
    }
    if (!touchAllReached(site.reach, operands)) {
      untouched.touchAll();
    }
  }

  private static boolean isJdkKey(Object map, @Nullable Object key) {
    return key != null && key.getClass().getModule().isNamed() && Containers.isPlainKey(map, key);
  }

  private Site siteOf(Lookout lookout) {
    if (lookout.link() instanceof Site known) {
      return known;
    }
    Scout.Post post = new Scout.Post(job.runAhead().terrain(), lookout);
    Site site =
        new Site(
            Accesses.of(post.call()),
            new CallReach(job.code().loader().code(), post.call(), post.method()));
    lookout.setLink(site);
    return site;
  }

  private boolean touchAllReached(CallReach reach, @Nullable Object[] operands) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Class<?>> classes = new HashSet<>();
    Deque<Object> todo = new ArrayDeque<>();
    addAll(Arrays.asList(operands), seen, todo);
    do {
      while (!todo.isEmpty()) {
        Object next = todo.pop();
        Collection<?> held = heldBy(next);
        if (held == null || seen.size() + held.size() > MOST_OBJECTS) {
          return false;
        }
        untouched.touch(next);
        classes.add(next.getClass());
        addAll(held, seen, todo);
      }
      List<String> statics = reach.statics(classes);
      if (statics == null) {
        return false;
      }
      for (String field : statics) {
        // A class that has yet to be initialized holds nothing, and its initializer is watched.
        if (job.runAhead().terrain().isReady(field.substring(0, field.lastIndexOf('.')))) {
          addAll(Collections.singleton(Reach.staticValue(field, job.code().loader())), seen, todo);
        }
      }
    } while (!todo.isEmpty());
    return true;
  }

  private static void addAll(Collection<?> values, Set<Object> seen, Deque<Object> todo) {
    for (Object value : values) {
      // One of the program's own is followed even if it is immutable, for the code that it brings.
      if (value != null
          && !(value.getClass().getModule().isNamed() && Codec.isImmutable(value))
          && seen.add(value)) {
        todo.push(value);
      }
    }
  }

  /** Returns null if that cannot be told. */
  private static @Nullable Collection<?> heldBy(Object holder) {
    Class<?> type = holder.getClass();
    if (holder instanceof Object[] array) {
      return Arrays.asList(array);
    } else if (type.isArray() || LEAVES.contains(type) || JobConsole.isConsole(holder)) {
      return List.of();
    } else if (Containers.shows(holder) == Containers.Shows.ITSELF) {
      if (holder instanceof Map<?, ?> map && map.size() < MOST_OBJECTS) {
        return map instanceof SortedMap<?, ?> sorted && sorted.comparator() != null
            ? null
            : List.of(map.keySet().toArray(), map.values().toArray());
      }
      return holder instanceof Collection<?> elements ? elements : null;
    }
    boolean isOwn =
        holder instanceof Enum
            || holder instanceof Record
            || type.isHidden()
            || Blanks.canMake(type);
    return isOwn && type.getClassLoader() instanceof JobLoader ? fieldsOf(holder) : null;
  }

  private static @Nullable List<?> fieldsOf(Object holder) {
    List<Field> fields = Blanks.fieldsOf(holder.getClass());
    @Nullable Object[] values = new Object[fields.size()];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = fields.get(i).getType().isPrimitive() ? null : fields.get(i).get(holder);
      }
    } catch (IllegalAccessException e) {
      return null;
    }
    return Arrays.asList(values);
  }
}
