package dev.behest.admin.launch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IdleSlotsTest {
  private static final StackTraceElement LOOP =
      new StackTraceElement("demo.Main", "loop", "Main.java", 12);
  private static final StackTraceElement END =
      new StackTraceElement("demo.Main", "main", "Main.java", 30);

  private final IdleSlots slots = new IdleSlots();

  @Test
  void namesTheCostliestWaitOnceARunHasLasted() {
    add(2, true, END);
    add(6, true, LOOP);
    assertThat(slots.verdict()).isEmpty();
    add(12, true, LOOP);
    assertThat(slots.verdict().orElseThrow())
        .contains("about 90% of the time, was at Main.java:12 in Main.loop.");
  }

  @Test
  void saysNothingOfARunThatKeptTheSlotsBusy() {
    add(10, true, END);
    add(10, false, null);
    assertThat(slots.verdict()).isEmpty();
  }

  private void add(int count, boolean idle, StackTraceElement wait) {
    for (int i = 0; i < count; i++) {
      slots.add(idle, wait);
    }
  }
}
