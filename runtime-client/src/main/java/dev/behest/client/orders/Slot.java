package dev.behest.client.orders;

import org.jspecify.annotations.Nullable;

/** The right to run one order, with the orders that were made while using it. */
final class Slot {
  final OrderQueue queue = new OrderQueue();
  volatile @Nullable Strand holder;
}
