package dev.behest.codegen.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.codegen.kernel.Kernel.Need;
import dev.behest.hook.Lambdas.Site;
import dev.behest.hook.Reduction;
import java.io.IOException;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused, and what a kernel asks for. The client's tests run kernels. */
class TranslatorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sine        | Math.sin(i)           | calls Math.sin, whose last bits differ
          rawBits     | doubleToRawLongBits   | calls Double.doubleToRawLongBits, which has no exact
          boxes       | Integer.valueOf       | calls Integer.valueOf, which has no exact
          nested      | shared = out          | sets the static field Bodies.shared
          recursive   | recursive(out, i - 1) | calls Bodies.recursive recursively
          allocates   | new int[i]            | makes an array whose length is not a constant
          escapes     | return new int[]      | returns an array that it made
          overlaps    | new int[2]            | makes an array while the last one
          virtual     | text.length()         | calls String.length, which has no exact
          overridable | open.take             | calls Bodies.Open.take, which may be overridden
          watches     | bodies.flag           | uses the field Bodies.flag, which is volatile
          grid        | cells[i]              | stores a reference in an array
          catches     | 7 / i                 | has a try
          locks       | locked(i);            | calls Bodies.locked, which is native or synchronized
          joins       | "n" + i               | makes a string
          boxed       | out[0] = index        | boxes its index
          """)
  void refusesWithLineAndReason(String body, String code, String reason) {
    assertThatThrownBy(() -> translate(body))
        .isInstanceOf(UntranslatableException.class)
        .hasMessageStartingWith("Bodies.java:%d: %s", lineOf(code), reason);
  }

  @Test
  void knowsWhichArraysMayBeWritten() throws Exception {
    assertThat(translate("writes").written())
        .map(Route::root)
        .contains(2, 3, 4)
        .doesNotContain(0, 1);
    assertThat(translate("writesDeep").written())
        .containsExactlyInAnyOrder(
            Route.from(Route.STATICS).andBelow(), Route.from(1).then(Route.ELEMENT));
    assertThat(translate("writesOneField").written()).containsExactly(Route.from(0).then("next"));
  }

  @Test
  void leavesNoCheckInTheFastCopyOfACountedLoop() throws Exception {
    String source = translate("writesOneField").source();
    String fast = source.substring(source.indexOf("_turn = 0"), source.indexOf("_checked:"));

    assertThat(fast).contains("LOAD", "STORE").doesNotContain("thrown", "follow");
  }

  @Test
  void leavesTheChecksOfAStraightBodyToTheHost() throws Exception {
    Kernel kernel = translate("smooths");

    assertThat(kernel.source()).contains("LOAD(int, ").doesNotContain("goto thrown");
    assertThat(kernel.checks()).isNotEmpty();
  }

  @Test
  void asksOnlyForWhatItUses() throws Exception {
    assertThat(translate("writes").needs()).isEmpty();
    assertThat(translate("floats").needs()).containsExactly(Need.EXACT_FLOATS);
    assertThat(translate("hiddenDouble").needs()).containsExactly(Need.DOUBLES);
    assertThat(translate("divides").needs())
        .containsExactlyInAnyOrder(Need.EXACT_FLOATS, Need.EXACT_FLOAT_DIVISION);
  }

  /** Makes the site of a lambda whose captures are the method's parameters but the last. */
  private static Kernel translate(String name) throws Exception {
    Method method =
        Arrays.stream(Bodies.class.getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(name))
            .findFirst()
            .orElseThrow();
    var lookup = MethodHandles.lookup();
    MethodHandleInfo implementation = lookup.revealDirect(lookup.unreflect(method));
    List<Class<?>> parameters = implementation.getMethodType().parameterList();
    var factory =
        MethodType.methodType(IntConsumer.class, parameters.subList(0, parameters.size() - 1));
    var accept = MethodType.methodType(void.class, int.class);
    return Translator.translate(
        new Site(Bodies.class, "accept", factory, accept, implementation, accept, implementation),
        Reduction.NONE,
        false);
  }

  private static int lineOf(String code) {
    try {
      List<String> lines =
          Files.readAllLines(Path.of("src/test/java/dev/behest/codegen/kernel/Bodies.java"));
      return 1
          + lines.indexOf(lines.stream().filter(l -> l.contains(code)).findFirst().orElseThrow());
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
