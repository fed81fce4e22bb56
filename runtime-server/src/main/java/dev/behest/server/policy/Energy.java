package dev.behest.server.policy;

/** Of the clients that have room, the one that would use the fewest joules. */
public final class Energy implements Policy {
  @Override
  public String name() {
    return "energy";
  }

  @Override
  public double cost(Task task, Candidate client) {
    double watts = client.traits().watts();
    double seconds =
        client.seconds().run() + client.seconds().transfer() + client.seconds().output();
    // One that has not said what it draws comes last.
    return watts == 0 ? Double.MAX_VALUE : watts / client.slots() * seconds;
  }
}
