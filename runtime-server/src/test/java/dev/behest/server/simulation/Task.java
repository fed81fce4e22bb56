package dev.behest.server.simulation;

import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order inside a model client. */
final class Task {
  /** An assigned order, and what it has published. */
  static final class Attempt {
    final JobId job;
    final long epoch;
    final Map<OrderId, Task> published = new LinkedHashMap<>();
    Task root;
    boolean isConfirmed;
    boolean isOver;

    Attempt(Command.Assign assign) {
      job = assign.job();
      epoch = assign.epoch();
      isConfirmed = !assign.order().isGuess();
    }
  }

  final Attempt attempt;
  final @Nullable Task parent;
  final OrderHeader header;
  final Procedure procedure;
  final List<Task> calls = new ArrayList<>();

  /** The order whose result is the input, if that is not given. */
  @Nullable Task producer;

  /** The same for an assigned order. If that fails, the server calls this one back. */
  @Nullable Task leader;

  long given;
  int stretch;
  boolean isUnclaimed;
  boolean isDropped;
  boolean isPublished;
  boolean isAnnouncedAsGuess;
  long guessNumber;
  boolean hasPast;
  boolean hasKeptBelow;
  List<Kept> past = List.of();
  boolean isBound;

  /** Null for a failure. */
  @Nullable Long result;

  Task(Attempt attempt, @Nullable Task parent, OrderHeader header, Procedure procedure) {
    this.attempt = attempt;
    this.parent = parent;
    this.header = header;
    this.procedure = procedure;
  }

  OrderId id() {
    return header.id();
  }

  boolean isMain() {
    return header.parent() == null;
  }

  boolean hasInput() {
    Task source = leader != null ? leader : producer;
    return source == null || source.result != null;
  }

  boolean inputFailed() {
    return producer != null && producer.isBound && producer.result == null;
  }

  long input() {
    return leader != null ? leader.result : producer == null ? given : producer.result;
  }

  DataId fingerprint() {
    return new DataId("0".repeat(48) + HexFormat.of().toHexDigits(input()));
  }

  boolean isNeeded() {
    return !isUnclaimed && (parent == null ? attempt.isConfirmed : parent.isNeeded());
  }

  boolean isAbandoned() {
    return isDropped || (parent == null ? attempt.isOver : parent.isAbandoned());
  }

  boolean canGoOn() {
    for (Task call : calls) {
      if (!call.isBound && !call.isUnclaimed) {
        return false;
      }
    }
    return hasInput();
  }

  /** Null if a call failed. */
  @Nullable Long combine() {
    long sum = procedure.start(input());
    for (Task call : calls) {
      if (call.result == null) {
        return null;
      }
      sum = Procedure.mix(sum, call.result);
    }
    return sum;
  }

  @Override
  public String toString() {
    return procedure + " under epoch " + attempt.epoch;
  }
}
