package dev.behest.admin.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison forgives what the promise lets differ, and no more. */
class TranscriptTest {
  @ParameterizedTest
  @CsvSource({
    "~a left, ~a left, true",
    "~a ~!e left, ~a ~b ~!e left, true",
    "~!f ~a ~!e left, ~!f ~b ~!f ~a ~!e left, true",
    "~a left, ~a ~b left, false",
    "~a ~!e left, ~b ~a ~!e left, false",
    "~a ~!e left, ~b ~!e left, false",
    "~!e left, returned ~!e left, false",
    "~a ~b left, ~b ~a left, false",
    "~a left, ~a, false"
  })
  void allowsExtraLinesOnlyBeforeAHandler(String plain, String behest, boolean allowed) {
    assertThat(of(plain).allows(of(behest))).isEqualTo(allowed);
  }

  private static Transcript of(String words) {
    return new Transcript(List.of(words.split(" ")));
  }
}
