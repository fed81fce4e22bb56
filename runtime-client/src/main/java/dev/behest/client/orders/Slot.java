package dev.behest.client.orders;

import dev.behest.protocol.trace.Mark;
import org.jspecify.annotations.Nullable;

/** The right to run one order, with the orders that were made while using it. */
final class Slot {
  final OrderQueue queue = new OrderQueue();
  final String name;
  volatile @Nullable Strand holder;

  Slot(int number) {
    name = Mark.Stint.slot(number);
  }
}
