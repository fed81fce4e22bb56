package dev.behest.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OrderIdTest {
  @Test
  void everyPlaceInACallTreeHasItsOwnIdAndPrefix() {
    List<OrderId> tree =
        new ArrayList<>(List.of(OrderId.root(new JobId(0)), OrderId.root(new JobId(1))));
    for (int parent = 0; tree.size() < 200_000; parent++) {
      for (int ordinal = 0; ordinal < (parent == 0 ? 50_000 : 2); ordinal++) {
        tree.add(tree.get(parent).child(ordinal));
      }
    }
    Set<String> shown = new HashSet<>();
    tree.forEach(id -> shown.add(id.toString().substring(0, 12)));
    assertThat(shown).hasSameSizeAs(tree);
  }
}
