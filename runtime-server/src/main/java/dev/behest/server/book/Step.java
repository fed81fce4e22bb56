package dev.behest.server.book;

import dev.behest.protocol.Command;
import dev.behest.protocol.OrderState;
import java.util.ArrayList;
import java.util.List;

/** The time of one event, and the instructions that it gives rise to. */
final class Step {
  final long now;
  final List<Instruction> instructions = new ArrayList<>();

  Step(long now) {
    this.now = now;
  }

  void add(Instruction instruction) {
    instructions.add(instruction);
  }

  void tell(ClientEntry client, Command command) {
    add(new Instruction.Tell(client.hello.session(), command));
  }

  void move(OrderEntry order, OrderState next) {
    if (!order.state.mayBecome(next)) {
      throw new IllegalStateException(
          order.spec.id() + " went from " + order.state + " to " + next);
    }
    order.state = next;
    if (next.hasEnded()) {
      order.ended = now;
    }
    add(order.toRow());
  }
}
