package dev.behest.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
  private static int[] parse(String... args) {
    return Size.parse(args, new Size("N", 5, 10), new Size("TILE", 2, 4));
  }

  @Test
  void missingArgumentsTakeTheirDefaults() {
    assertThat(parse()).containsExactly(5, 2);
    assertThat(parse("10")).containsExactly(10, 2);
    assertThat(parse("1", "4")).containsExactly(1, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "11", "1.5", "ten", "", "99999999999999999999"})
  void aBadSizeIsNamedWithItsRange(String text) {
    assertThatThrownBy(() -> parse(text))
        .hasMessage("N must be a whole number from 1 to 10, not '" + text + "'.");
  }

  @Test
  void aRangeMayStartAboveOne() {
    Size size = new Size("N", 5, 3, 10);
    assertThat(Size.parse(new String[] {"3"}, size)).containsExactly(3);
    assertThatThrownBy(() -> Size.parse(new String[] {"2"}, size))
        .hasMessage("N must be a whole number from 3 to 10, not '2'.");
  }

  @Test
  void anExtraArgumentIsRefused() {
    assertThatThrownBy(() -> parse("1", "2", "3")).hasMessage("'3' is one argument too many.");
  }
}
