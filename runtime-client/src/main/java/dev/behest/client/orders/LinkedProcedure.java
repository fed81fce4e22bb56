package dev.behest.client.orders;

import dev.behest.client.code.EntryPoint;
import dev.behest.client.code.JobLoader;
import dev.behest.client.recording.Gauge;
import dev.behest.client.values.Opened;
import dev.behest.client.values.Reading;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.files.FileUse;
import dev.behest.codegen.rules.Proofs;
import dev.behest.hook.Procedure;
import dev.behest.hook.Procedure.Mode;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a client keeps for one procedure of one job. */
final class LinkedProcedure {
  private static final int COUNT_BITS = 40;

  final Procedure procedure;
  final String name;
  final int arity;

  /** Its place among the job's procedures, which is the same on every client. */
  final int number;

  /** How messages name each parameter. */
  final List<String> parameterNames;

  final boolean[] marked;
  final boolean[] unmarked;
  final boolean hasInOut;
  final boolean isCached;
  final boolean allowsFastMath;
  final Needs needs;

  /** Zero for none. An order with one is always published, to have an attempt that can be ended. */
  final int timeoutSeconds;

  /** The parameters that are {@code @Out} boxes, and those that are files which it writes. */
  final int[] outs;

  final int[] fileOuts;
  final boolean[] streams;
  final LongAdder made = new LongAdder();
  final LongAdder ran = new LongAdder();
  final Gauge gauge = new Gauge();

  /** Whether the server has been told that it is heavy in P portions. */
  volatile boolean suitsDevices;

  private final JobLoader loader;
  private final AtomicReferenceArray<@Nullable WeakReference<Encoded>> lastArguments;
  private @Nullable Class<?> resultType;
  private volatile @Nullable Reading reading;

  // Touched by the sending thread alone.
  private long madeReported;
  private long ranReported;

  LinkedProcedure(Procedure procedure, int number, JobLoader loader) {
    this.number = number;
    this.procedure = procedure;
    this.loader = loader;
    String shortName = OrderHeader.nameOf(procedure.key());
    List<Procedure.Parameter> parameters = procedure.parameters();
    name = shortName;
    arity = parameters.size();
    parameterNames =
        parameters.stream().map(p -> "parameter " + p.name() + " of " + shortName).toList();
    marked = new boolean[arity];
    unmarked = new boolean[arity];
    Procedures.Callable callable = loader.code().procedures().withKey(procedure.key());
    streams = new boolean[arity];
    fileOuts =
        IntStream.range(0, arity)
            .filter(i -> callable != null && callable.procedure().writesFile(i))
            .toArray();
    for (int i = 0; i < arity; i++) {
      marked[i] = parameters.get(i).mode() != Mode.IN && Arrays.binarySearch(fileOuts, i) < 0;
      streams[i] = callable != null && callable.procedure().streams(i);
    }
    isCached = callable != null && callable.procedure().cache();
    allowsFastMath = callable != null && callable.procedure().fastMath();
    needs = callable == null ? Needs.NONE : EntryPoint.needsOf(callable.procedure());
    timeoutSeconds = callable == null ? 0 : callable.procedure().timeout();
    hasInOut =
        IntStream.range(0, arity)
            .anyMatch(i -> marked[i] && parameters.get(i).mode() == Mode.IN_OUT);
    outs =
        IntStream.range(0, arity)
            .filter(i -> marked[i] && parameters.get(i).mode() == Mode.OUT)
            .toArray();
    lastArguments = new AtomicReferenceArray<>(arity);
  }

  DeclaredProcedure declared() {
    return Objects.requireNonNull(loader.code().procedures().withKey(procedure.key())).procedure();
  }

  FileUse fileUse() {
    return loader.code().procedures().fileUse(declared());
  }

  /** The ordinal of its call number {@code count}, in an order that numbers calls by procedure. */
  long ordinal(long count) {
    return ((number + 1L) << COUNT_BITS) + count;
  }

  /** The first call also initializes the procedure's class, as a plain call would. */
  Class<?> resultType() {
    Class<?> type = resultType;
    if (type == null) {
      String key = procedure.key();
      try {
        Class.forName(key.substring(0, key.lastIndexOf('.')), true, loader);
      } catch (ClassNotFoundException e) {
        throw new LinkageError(key, e);
      }
      String descriptor = "(" + key.substring(key.indexOf(')'));
      type = MethodType.fromMethodDescriptorString(descriptor, loader).returnType();
      resultType = type;
    }
    return type;
  }

  /**
   * The first call looks for a proof, so a procedure that takes only numbers never pays for one.
   */
  Reading reading() {
    Reading known = reading;
    return known != null ? known : prove();
  }

  private synchronized Reading prove() {
    Reading known = reading;
    if (known == null) {
      Proofs proofs = loader.proofs();
      known =
          Reading.of(
              IntStream.range(0, arity).mapToObj(i -> marked[i]).toList(),
              proofs.onlyReads(procedure.key()) ? proofs::covers : null);
      reading = known;
    }
    return known;
  }

  /**
   * Fails an order that wrote an unmarked argument, which its caller would never see.
   *
   * @param thrown what the procedure threw, if it did
   */
  void requireUnwritten(@Nullable Opened opened, @Nullable Exception thrown) {
    int index = opened == null ? -1 : opened.firstWritten();
    if (index >= 0) {
      throw new IllegalStateException(
          ("[WritesParameter] The order changed %s, which it gets by value. Mark the parameter"
                  + " @InOut, or copy it first. If what changed is a cache, mark its field"
                  + " transient.")
              .formatted(parameterNames.get(index)),
          thrown);
    }
  }

  /**
   * Returns the last call's argument if it is large and has the same bytes, so that a table passed
   * to every call is held, hashed and uploaded once.
   */
  @Nullable Encoded sameAsLast(int parameter, byte[] bytes) {
    WeakReference<Encoded> reference =
        bytes.length > Payload.INLINE_LIMIT ? lastArguments.get(parameter) : null;
    Encoded last = reference == null ? null : reference.get();
    return last != null && last.hasBytes(bytes) ? last : null;
  }

  Encoded remember(int parameter, byte[] bytes) {
    Encoded encoded = new Encoded(bytes);
    if (bytes.length > Payload.INLINE_LIMIT) {
      lastArguments.set(parameter, new WeakReference<>(encoded));
    }
    return encoded;
  }

  void addCount(JobId job, List<Report> reports) {
    long newlyRan = ran.sum() - ranReported;
    long newlyMade = made.sum() - madeReported;
    if (newlyMade != 0 || newlyRan != 0) {
      madeReported += newlyMade;
      ranReported += newlyRan;
      reports.add(new Report.Counted(job, procedure.key(), newlyMade, newlyRan));
    }
  }
}
