package dev.behest.codegen.rules;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;

/** What the methods of the JDK and of Behest's api do to their first operand. */
final class JdkTable {
  enum Action {
    /** Reads it, and returns nothing of it. */
    READS,
    /** Returns something that it holds. */
    ELEMENT,
    /** Returns it, or a view of it. */
    VIEW,
    /** Returns one or all of its entries, which are views too. */
    ENTRIES,
    /** Returns a new container of what it holds. */
    COPY,
    /** Returns a new container of the operands. */
    WRAPS,
    /** Gives what it holds to a function, and returns a view of it. */
    VISITS,
    /** Gives what it holds to a function, and returns a container of the results. */
    MAPS,
    /** Puts the other operands into it. */
    STORES,
    /** Puts what the other operands hold into it. */
    STORES_ALL,
    /** Changes it, puts nothing new in, and may return something that it held. */
    REARRANGES,
    /** Changes it in any way. */
    CHANGES,
    /** Changes it, and returns it. */
    APPENDS,
    /** Advances a random generator. */
    DRAWS,
    /** Copies its elements into the third operand. */
    ARRAYCOPY,
    UNLISTED
  }

  private static final String CONTAINER = "container";
  private static final String STREAM = "stream";
  private static final String TEXT = "text";
  private static final String ATOMIC = "atomic";

  private static final Set<String> CONTAINERS =
      Set.of(
          "java/lang/Iterable",
          "java/util/Map",
          "java/util/Map$Entry",
          "java/util/Iterator",
          "java/util/Optional",
          "dev/behest/Data");

  /** These have no seed, so nobody can tell whether they were shared. */
  private static final Set<String> UNSEEDED =
      Set.of("java/util/concurrent/ThreadLocalRandom", "java/security/SecureRandom");

  private static final Map<String, Action> ACTIONS = new HashMap<>();

  static {
    list(CONTAINER, Action.READS, "size isEmpty hasNext contains containsKey isPresent");
    list(
        CONTAINER,
        Action.ELEMENT,
        """
        get getFirst getLast getOrDefault getKey getValue next previous peek peekFirst peekLast
        element elementAt first last firstKey lastKey orElse orElseThrow""");
    list(
        CONTAINER,
        Action.VIEW,
        """
        iterator listIterator descendingIterator subList reversed keySet values headSet tailSet
        subSet headMap tailMap subMap descendingMap descendingSet stream parallelStream""");
    list(CONTAINER, Action.ENTRIES, "entrySet firstEntry lastEntry floorEntry ceilingEntry");
    list(CONTAINER, Action.COPY, "clone copyOf toArray");
    list(CONTAINER, Action.WRAPS, "of ofNullable");
    list(CONTAINER, Action.VISITS, "forEach forEachRemaining ifPresent");
    list(
        CONTAINER,
        Action.STORES,
        "add addFirst addLast addElement offer offerFirst offerLast push put putIfAbsent set");
    list(CONTAINER, Action.STORES_ALL, "addAll putAll");
    list(
        CONTAINER,
        Action.REARRANGES,
        """
        clear remove removeFirst removeLast removeAll removeIf retainAll poll pollFirst pollLast pop
        take sort""");
    list(
        CONTAINER,
        Action.CHANGES,
        """
        compute computeIfAbsent computeIfPresent merge replace replaceAll setValue putFirst putLast
        pollFirstEntry pollLastEntry drainTo""");
    list(STREAM, Action.VIEW, "parallel sequential limit skip distinct iterator findFirst findAny");
    list(STREAM, Action.COPY, "toList toArray");
    list(
        STREAM,
        Action.VISITS,
        """
        forEach forEachOrdered filter peek sorted takeWhile dropWhile anyMatch allMatch noneMatch
        min max""");
    list(STREAM, Action.MAPS, "map mapToInt mapToLong mapToDouble");
    list(TEXT, Action.APPENDS, "append appendCodePoint insert delete deleteCharAt replace reverse");
    list(TEXT, Action.CHANGES, "setLength setCharAt repeat");
    list(ATOMIC, Action.ELEMENT, "get");
    list(
        ATOMIC,
        Action.CHANGES,
        """
        set lazySet setPlain setOpaque setRelease getAndSet compareAndSet compareAndExchange
        incrementAndGet decrementAndGet addAndGet getAndIncrement getAndDecrement getAndAdd
        updateAndGet getAndUpdate accumulateAndGet getAndAccumulate add increment decrement
        accumulate reset sumThenReset getThenReset""");
    list("java/util/BitSet", Action.CHANGES, "set clear flip and or xor andNot");
    list("java/util/Date", Action.CHANGES, "setTime");
    list("java/util/Calendar", Action.CHANGES, "set add roll clear setTime setTimeInMillis");
    list("java/util/StringJoiner", Action.APPENDS, "add merge");
    list(
        "java/util/Arrays", Action.READS, "equals hashCode toString binarySearch mismatch compare");
    list("java/util/Arrays", Action.VIEW, "asList stream");
    list("java/util/Arrays", Action.COPY, "copyOf copyOfRange");
    list("java/util/Arrays", Action.STORES, "fill");
    list("java/util/Arrays", Action.REARRANGES, "sort parallelSort");
    list("java/util/Arrays", Action.CHANGES, "setAll parallelSetAll parallelPrefix");
    list("java/util/Collections", Action.REARRANGES, "sort shuffle reverse rotate swap");
    list("java/util/Collections", Action.CHANGES, "fill copy addAll replaceAll");
    list("java/util/Objects", Action.VIEW, "requireNonNull");
    list("java/lang/System", Action.ARRAYCOPY, "arraycopy");
    list("java/lang/Object", Action.READS, "<init> getClass");
    list("java/lang/Record", Action.READS, "<init>");
  }

  private JdkTable() {}

  private static void list(String family, Action action, String names) {
    for (String name : names.replace('\n', ' ').split(" ", -1)) {
      ACTIONS.put(family + "." + name, action);
    }
  }

  static Action actionOf(Call call, OwnCode code) {
    String owner = call.owner();
    String name = call.name();
    if (owner.startsWith("[")) {
      return name.equals("clone") ? Action.COPY : Action.UNLISTED;
    }
    Action action = ACTIONS.get(owner + "." + name);
    if (action != null || call.operands().isEmpty()) {
      return action != null ? action : Action.UNLISTED;
    }
    if (owner.startsWith("java/util/stream/")) {
      return ACTIONS.getOrDefault(STREAM + "." + name, Action.UNLISTED);
    }
    if (owner.startsWith("java/util/concurrent/atomic/")) {
      return ACTIONS.getOrDefault(ATOMIC + "." + name, Action.UNLISTED);
    }
    if (owner.equals("java/lang/StringBuilder") || owner.equals("java/lang/StringBuffer")) {
      return ACTIONS.getOrDefault(TEXT + "." + name, Action.UNLISTED);
    }
    if (!owner.startsWith("java/util/") && !CONTAINERS.contains(owner)) {
      return Action.UNLISTED;
    }
    if (isGenerator(owner)) {
      return call.isStatic() || name.startsWith("<") || name.startsWith("is")
          ? Action.UNLISTED
          : Action.DRAWS;
    }
    action = name.equals("<init>") ? Action.STORES_ALL : ACTIONS.get(CONTAINER + "." + name);
    return action != null && code.supertypes(owner).stream().anyMatch(CONTAINERS::contains)
        ? action
        : Action.UNLISTED;
  }

  static boolean isGenerator(String type) {
    return !UNSEEDED.contains(type)
        && (type.equals("java/util/Random")
            || type.equals("java/util/SplittableRandom")
            || type.startsWith("java/util/random/RandomGenerator$")
            || type.equals("java/util/random/RandomGenerator"));
  }

  /** Whether the method only hands numbers to the functions that it is given, and keeps none. */
  static boolean isPortion(Call call) {
    return call.owner().equals("dev/behest/Parallel")
        && !Refs.canChange(Type.getReturnType(call.descriptor()));
  }
}
