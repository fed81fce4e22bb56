package dev.behest.server.policy;

/** The baseline: the oldest order goes to the first client that is free. */
public final class Fifo implements Policy {
  @Override
  public String name() {
    return "fifo";
  }

  @Override
  public double cost(Task task, Candidate client) {
    return client.isFree() ? 0 : 1 + client.pendingOrders();
  }

  @Override
  public boolean placesSmallOrders() {
    return false;
  }
}
