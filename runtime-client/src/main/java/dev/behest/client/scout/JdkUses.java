package dev.behest.client.scout;

import dev.behest.codegen.ahead.JdkConduct;
import dev.behest.codegen.ahead.Pipelines;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Which of the JDK's methods a scout may call, what each writes, and which operands' own methods it
 * may call in turn. Within the classes allowed, a method that is not listed is taken to write its
 * first operand and to call on all of them.
 */
final class JdkUses {
  /**
   * The operands whose {@code equals}, {@code hashCode}, {@code compareTo} or {@code toString} a
   * method may call.
   */
  enum Asks {
    NONE,
    KEY,
    ALL
  }

  /** {@code written} is the position of an operand, or {@link #NO_OPERAND}. */
  record Use(boolean isAllowed, int written, Asks asks) {}

  static final int NO_OPERAND = -1;

  private static final Set<String> VALUES =
      words(
          """
          java.lang.String java.lang.Integer java.lang.Long java.lang.Double java.lang.Float
          java.lang.Short java.lang.Byte java.lang.Character java.lang.Boolean java.lang.Object
          java.lang.Math java.lang.StrictMath java.math.BigInteger java.math.BigDecimal
          java.math.MathContext java.util.Locale java.util.UUID java.util.regex.Pattern
          java.util.OptionalInt java.util.OptionalLong java.util.OptionalDouble java.io.File
          java.nio.file.Paths java.util.Objects""");
  private static final Set<String> SELF_CONTAINED =
      words(
          """
          java.lang.StringBuilder java.util.BitSet java.util.Random java.util.SplittableRandom
          java.util.concurrent.atomic.AtomicInteger java.util.concurrent.atomic.AtomicLong""");
  private static final Set<String> FACTORIES =
      words(
          """
          java.util.Arrays java.util.Collections java.util.List java.util.Set java.util.Map
          java.util.Optional java.util.Comparator java.util.function.Function""");
  private static final Set<String> FILE_READS = words("lines list walk readAllLines readString");
  private static final Set<String> FILE_TESTS =
      words("exists notExists isRegularFile isDirectory isReadable size");
  private static final Set<String> NEVER =
      words("random randomUUID now intern getChars toChars sleep timedWait");
  private static final Set<String> STEPS =
      words("hasNext next hasPrevious previous nextIndex previousIndex");

  /** These only read, and only move references about. */
  private static final Set<String> FETCHES =
      words(
          """
          size isEmpty iterator listIterator descendingIterator stream parallelStream keySet values
          entrySet subList reversed getFirst getLast peek peekFirst peekLast element first last
          firstKey lastKey firstEntry lastEntry getKey getValue forEach toArray asList
          copyOfRange nCopies singletonList emptyList unmodifiableList unmodifiableMap
          unmodifiableSet entry requireNonNull isPresent orElse orElseThrow getClass ordinal name""");

  /** These only read. */
  private static final Set<String> READS =
      words(
          """
          get getOrDefault contains containsKey containsAll indexOf of ofNullable copyOf toString
          deepToString equals hashCode length charAt substring max min frequency binarySearch
          cardinality nextSetBit intValue longValue""");

  private static final Set<String> KEYED =
      words(
          "get getOrDefault contains containsKey indexOf put putIfAbsent add remove merge computeIfAbsent");

  /** On a list, an array or a deque, these only move references about. */
  private static final Set<String> MOVES =
      words(
          """
          <init> of ofNullable copyOf get set add addAll addFirst addLast offer push poll pollFirst
          pollLast pop removeFirst removeLast clear fill arraycopy shuffle swap reverse rotate setAll
          replaceAll removeIf""");

  private static final Set<String> REORDERS = words("shuffle swap reverse rotate");

  private static final ClassValue<Boolean> IS_VALUE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.getModule().isNamed()
              && !type.isArray()
              && (VALUES.contains(type.getName())
                  || type.getPackageName().equals("java.time")
                  || type.isEnum()
                  || Path.class.isAssignableFrom(type)
                  || Charset.class.isAssignableFrom(type));
        }
      };

  private JdkUses() {}

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+", -1));
  }

  /** Whether its instances, if it has any, never change. */
  static boolean isValue(Class<?> type) {
    return IS_VALUE.get(type);
  }

  /** Whether its instances change, but hold none of the program's objects. */
  static boolean isSelfContained(Class<?> type) {
    return SELF_CONTAINED.contains(type.getName());
  }

  static boolean readsFile(Callee callee) {
    return callee.call.owner.equals("java/nio/file/Files") && FILE_READS.contains(callee.name);
  }

  private static boolean looksAtFile(Callee callee) {
    return readsFile(callee)
        || (callee.call.owner.equals("java/nio/file/Files") && FILE_TESTS.contains(callee.name));
  }

  /** {@code type} is the receiver's class, or for a static method or constructor its owner. */
  static Use of(Callee callee, Class<?> type) {
    return new Use(allows(callee, type), written(callee, type), asks(callee, type));
  }

  private static boolean allows(Callee callee, Class<?> type) {
    String name = callee.name;
    if (looksAtFile(callee)) {
      return true;
    } else if (NEVER.contains(name)
        || (callee.isStatic && name.startsWith("parallel"))
        || (name.equals("getBytes") && callee.operands.length > 2)
        || !JdkConduct.doesNothing(callee.call)) {
      return false;
    } else if (isValue(type)
        || isSelfContained(type)
        || type.isArray()
        || name.equals("arraycopy")) {
      return !(callee.isConstructor
          && callee.operands.length == 1
          && type.getName().endsWith("Random"));
    } else if (callee.isStatic) {
      return FACTORIES.contains(type.getName()) || Pipelines.isStream(callee.call.owner);
    } else if (!Terrain.isJdk(type)) {
      return callee.call.owner.equals("java/lang/Object")
          || (Enum.class.isAssignableFrom(type) && !name.equals("clone"));
    }
    return Iterator.class.isAssignableFrom(type)
        ? STEPS.contains(name)
        : Copies.isContainerClass(type)
            || type == Optional.class
            || Comparator.class.isAssignableFrom(type);
  }

  private static int written(Callee callee, Class<?> type) {
    String name = callee.name;
    if (name.equals("arraycopy")) {
      return 2;
    } else if (name.equals("nextBytes")
        || (name.equals("toArray") && callee.call.desc.startsWith("(["))) {
      return 1;
    }
    boolean reads =
        callee.isConstructor
            || callee.operands.length == 0
            || isValue(type)
            || !Terrain.isJdk(type)
            || looksAtFile(callee)
            || FETCHES.contains(name)
            || READS.contains(name)
            || Pipelines.isStream(callee.call.owner)
            || Comparator.class.isAssignableFrom(type);
    return reads ? NO_OPERAND : 0;
  }

  private static Asks asks(Callee callee, Class<?> type) {
    boolean linear =
        List.class.isAssignableFrom(type)
            || type == ArrayDeque.class
            || type == Optional.class
            || type == System.class
            || type == Arrays.class
            || (type == Collections.class && REORDERS.contains(callee.name));
    if (FETCHES.contains(callee.name)
        || Iterator.class.isAssignableFrom(type)
        || Pipelines.isStream(callee.call.owner)
        || (linear && MOVES.contains(callee.name))) {
      return Asks.NONE;
    }
    return callee.isVirtual() && Copies.isContainerClass(type) && KEYED.contains(callee.name)
        ? Asks.KEY
        : Asks.ALL;
  }
}
