package dev.behest.admin.differential;

import dev.behest.admin.differential.Grammar.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * All that is random in one program. Each program gets a few features, one or two kinds and its own
 * favourite rules, so that the same few variables and constructs meet again and again.
 */
final class Choices {
  private static final List<String> CONTAINERS =
      List.of("arrays", "arrays", "arrays grids", "arrays cells", "lists", "lists", "maps", "");
  private static final List<String> EXTRAS =
      List.of("boxes", "statics", "lambdas", "views", "helpers", "nested", "prints");
  private static final List<String> LOOP_STATE =
      List.of(
          "arrays", "arrays", "lists", "lists", "maps", "sets", "queues", "large", "randoms",
          "randoms", "spies");
  private static final List<String> LOOP_EXTRAS =
      List.of("statics", "lambdas", "indirect", "fresh", "nested", "prints", "changes");
  private static final List<Integer> BIASES = List.of(1, 1, 4, 4, 4, 16);

  private final SplittableRandom random;
  private final Set<String> features = new HashSet<>();
  private final List<Kind> kinds = new ArrayList<>();
  private final IdentityHashMap<Rule, Integer> weights = new IdentityHashMap<>();

  Choices(long seed, Family family) {
    random = new SplittableRandom(seed);
    switch (family) {
      case UNREADY -> chooseForUnready();
      case LOOPS -> chooseForLoops();
    }
    do {
      kinds.add(percent(25) ? Kind.INT : oneOf(family.kinds()));
    } while (kinds.size() < 2 && percent(30));
  }

  private void chooseForUnready() {
    choose(CONTAINERS, EXTRAS);
    features.add(percent(50) ? "changes" : "");
    features.add(percent(70) ? "fails" : "");
    features.add(percent(50) ? "named" : "numbered");
  }

  private void chooseForLoops() {
    choose(LOOP_STATE, LOOP_EXTRAS);
    features.add(percent(60) ? "feeds" : "");
    features.add(percent(45) ? "streams" : "");
    features.add(percent(50) ? "helpers" : "");
    features.add(percent(50) ? "fails" : "");
  }

  private void choose(List<String> containers, List<String> extras) {
    do {
      features.addAll(List.of(oneOf(containers).split(" ")));
    } while (percent(35));
    extras.stream().filter(_ -> percent(35)).forEach(features::add);
  }

  Set<String> features() {
    return features;
  }

  Kind kind() {
    return oneOf(kinds);
  }

  Kind number() {
    Kind kind = kind();
    return kind.tags().contains("number") ? kind : Kind.INT;
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T oneOf(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  Rule rule(List<Rule> rules) {
    int left = random.nextInt(rules.stream().mapToInt(this::weight).sum());
    for (Rule rule : rules) {
      left -= weight(rule);
      if (left < 0) {
        return rule;
      }
    }
    throw new AssertionError();
  }

  private int weight(Rule rule) {
    return weights.computeIfAbsent(rule, _ -> rule.weight() * oneOf(BIASES));
  }
}
