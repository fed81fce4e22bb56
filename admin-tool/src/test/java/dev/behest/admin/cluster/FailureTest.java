package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a user sees when a job goes wrong. */
class FailureTest {
  @ParameterizedTest
  @EnumSource
  void anUncaughtExceptionShowsBothStacks(Layout layout) throws IOException {
    Program program =
        Layout.compile(
            """
            import dev.behest.Order;
            class Main {
              @Order private static int inner(int n) { return check(n); }
              static int check(int n) { throw new IllegalStateException("bad " + n); }
              @Order static int outer(int n) { return inner(n + 1); }
              static int helper() {
                int result = outer(1);
                return result + 1;
              }
              public static void main(String[] args) { helper(); }
            }
            """);
    assertThat(layout.run(program))
        .isEqualTo(
            new Result(
                "",
                """
                Exception in thread "main" java.lang.IllegalStateException: bad 2
                \tat Main.check(Main.java:4)
                \tat Main.inner(Main.java:3)
                \tat Main.outer(Main.java:5)
                \tat Main.helper(Main.java:7)
                \tat Main.main(Main.java:10)
                """,
                1));
  }

  @ParameterizedTest
  @EnumSource
  void aFailureInABoxIsThrownByGetOrElseFailsTheOrder(Layout layout) throws IOException {
    Program program =
        Layout.compile(
            """
            import dev.behest.*;
            class Main {
              @Order static int fail(String why) { throw new IllegalStateException(why); }
              public static void main(String[] args) {
                Data<Integer> read = Data.of(fail("read"));
                Data<Integer> unread = Data.of(fail("unread"));
                try { read.get(); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
              }
            }
            """);
    Result result = layout.run(program);
    assertThat(result.out()).isEqualTo("read\n");
    assertThat(result.err()).contains("IllegalStateException: unread", "Main.main(Main.java:6)");
    assertThat(result.exitCode()).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aValueThatCannotTravelIsNamed(Layout layout) throws IOException {
    Program program =
        Layout.compile(
            """
            import dev.behest.Order;
            class Main {
              record Task(Object runner) {}
              @Order static int use(Task task) { return 1; }
              public static void main(String[] args) { use(new Task(Thread.currentThread())); }
            }
            """);
    Result result = layout.run(program);
    assertThat(result.err()).contains("parameter task of Main.use", ".runner", "Main.java:5");
    assertThat(result.exitCode()).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void exitEndsTheJobWithItsCode(Layout layout) throws IOException {
    Program program =
        Layout.compile(
            """
            import dev.behest.Order;
            class Main {
              @Order static void say() { System.out.print("said"); }
              public static void main(String[] args) {
                try { say(); System.exit(7); } finally { System.out.println("not reached"); }
              }
            }
            """);
    assertThat(layout.run(program)).isEqualTo(new Result("said", "", 7));
  }
}
