package dev.behest.samples.letters;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LettersTest {
  @Test
  void countsWhatARegularExpressionCounts() {
    String text = new String(Letters.text(3, 200_000), US_ASCII);
    assertThat(Letters.search(3, text.length()))
        .isEqualTo(Pattern.compile("(?=a*b*c*d)").matcher(text).results().count());
  }
}
