package dev.behest.server.simulation;

import static dev.behest.server.simulation.World.check;

import dev.behest.protocol.Command;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.server.book.Row;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what the server writes at each step, and each command as a client obeys it. */
final class Referee {
  private record Binding(long session, long epoch, OrderId order, long guess) {}

  final Map<String, Procedure> procedures = new HashMap<>();
  private final Map<OrderId, Row.Order> live = new HashMap<>();
  private final Map<OrderId, Integer> attempts = new HashMap<>();
  private final Set<Long> boundPositions = new HashSet<>();
  private final Set<Binding> bindings = new HashSet<>();
  private final Set<List<Object>> epochs = new HashSet<>();
  private final Map<String, Long> sessions = new HashMap<>();
  private final Set<Long> killedByOrders = new HashSet<>();
  private final Map<Long, JobId> jobsByNumber = new HashMap<>();

  /** Jobs with an order that ran out of attempts because the world took its last client. */
  private final Set<JobId> unlucky = new HashSet<>();

  void joined(Hello hello) {
    sessions.put(hello.name(), hello.session());
  }

  void killedByAnOrder(long session) {
    killedByOrders.add(session);
  }

  void serverCrashed() {
    live.clear();
    boundPositions.clear();
  }

  void written(List<Row> rows) {
    for (Row row : rows) {
      switch (row) {
        case Row.JobAccepted accepted -> jobsByNumber.put(accepted.number(), accepted.job().id());
        case Row.Order order -> written(order);
        case Row.Binding binding ->
            check(boundPositions.add(binding.position()), "An unready id is bound twice", binding);
        default -> {}
      }
    }
  }

  private void written(Row.Order order) {
    OrderId id = order.header().id();
    Row.Order before = order.state().hasEnded() ? live.remove(id) : live.put(id, order);
    check(
        before == null
            || (before.position() == order.position() && before.state().mayBecome(order.state())),
        "An order is live twice",
        order);
    if (order.state() == OrderState.RUNNING) {
      attempts.merge(id, 1, Integer::sum);
    }
    Procedure procedure = procedures.get(order.header().procedure());
    if (order.failure() != null && order.failure().startsWith("Gave up on " + procedure + ":")) {
      check(attempts.get(id) >= procedure.attempts(), "An order had attempts left", order);
      if (procedure.isInnocent()) {
        check(
            !killedByOrders.contains(sessions.get(order.client())),
            "An innocent order is blamed",
            order);
        unlucky.add(jobsByNumber.get(order.position() >> Row.COUNTER_BITS));
      }
    }
  }

  void assigned(Object process, Command.Assign assign) {
    check(epochs.add(List.of(process, assign.epoch())), "An epoch repeats", assign);
  }

  void bound(long session, Command.Bound bound) {
    Binding binding = new Binding(session, bound.epoch(), bound.order(), bound.guess());
    // A new session of a run publishes its orders again, and so hears of them again.
    check(bindings.add(binding), "An owner is told twice", bound);
  }

  /** {@code result} is null for a failure. */
  void checkResult(JobId job, Procedure procedure, long input, @Nullable Long result) {
    if (result == null) {
      check(!procedure.isInnocent() || unlucky.contains(job), "An innocent order fails", procedure);
    } else {
      check(procedure.isInnocent(), "A killer succeeds", procedure);
      check(result == procedure.answer(input), "A result is wrong", procedure);
    }
  }

  void checkEnding(JobSpec job, Ending ending) {
    Long result = ending.result() == null ? null : Long.valueOf(ending.result());
    checkResult(job.id(), procedures.get(job.entry().procedure()), 0, result);
  }
}
