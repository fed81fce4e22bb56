package dev.behest.server.policy;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.Plugins;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Several policies as one. A client must pass all their filters, and the first to differ ranks. */
public record Policies(List<Policy> all) implements Policy {
  public static Policy named(List<String> names) {
    List<Policy> known = Plugins.load(Policy.class);
    List<Policy> chosen = new ArrayList<>();
    for (String name : names) {
      chosen.add(
          known.stream()
              .filter(policy -> policy.name().equalsIgnoreCase(name.strip()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new RefusedException(
                          "There is no policy '%s'. There is: %s."
                              .formatted(
                                  name,
                                  known.stream()
                                      .map(Policy::name)
                                      .collect(Collectors.joining(", "))))));
    }
    return new Policies(List.copyOf(chosen));
  }

  @Override
  public String name() {
    return all.stream().map(Policy::name).collect(Collectors.joining(","));
  }

  @Override
  public boolean admits(Task task, Candidate client) {
    return all.stream().allMatch(policy -> policy.admits(task, client));
  }

  @Override
  public int compare(Task task, Candidate one, Candidate other) {
    return all.stream()
        .mapToInt(policy -> policy.compare(task, one, other))
        .filter(sign -> sign != 0)
        .findFirst()
        .orElse(0);
  }

  @Override
  public boolean waitsForBest() {
    return all.stream().anyMatch(Policy::waitsForBest);
  }

  @Override
  public boolean placesSmallOrders() {
    return all.stream().anyMatch(Policy::placesSmallOrders);
  }
}
