package dev.behest.server.policy;

/** The default: the client that would have the order's outputs with its caller soonest. */
public final class EstimatedFinish implements Policy {
  /** A transfer that is hidden behind a queue still keeps others off its link. */
  private static final double COST_OF_TRANSFER = 0.25;

  @Override
  public String name() {
    return "finish";
  }

  @Override
  public double cost(Task task, Candidate client) {
    return client.seconds().finish() + COST_OF_TRANSFER * client.seconds().transfer();
  }

  @Override
  public boolean waitsForBest() {
    return true;
  }

  @Override
  public boolean placesSmallOrders() {
    return false;
  }
}
