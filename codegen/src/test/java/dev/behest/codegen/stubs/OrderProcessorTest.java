package dev.behest.codegen.stubs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.hook.Index;
import dev.behest.hook.Procedure;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderProcessorTest {
  @TempDir Path directory;

  @Test
  void reportsEveryMistakeOnItsLine() throws IOException {
    List<String> messages =
        compile(
            """
            import dev.behest.*;
            class Main {
              @Order(attempts = 0) static void never() {}
              @Order(main = true) void notStatic() {}
              @Order static synchronized void locked() {}
              @Order static void marks(
                  @InOut int number,
                  @InOut String text,
                  @Out int[] array,
                  @InOut @Out Data<String> both) {}
              static void plain(@InOut int[] array) {}
            }
            """);
    assertThat(messages.stream().map(message -> message.substring(0, message.indexOf(']') + 1)))
        .containsExactlyInAnyOrder(
            "ERROR 3 [OrderAttempts]",
            "ERROR 4 [MainNotStatic]",
            "ERROR 5 [SynchronizedOrder]",
            "ERROR 7 [InOutImmutable]",
            "ERROR 8 [InOutImmutable]",
            "ERROR 9 [OutNotData]",
            "ERROR 10 [TwoMarks]",
            "WARNING 11 [MarkWithoutOrder]");
  }

  @Test
  void anUnknownTypeIsReportedOnceByTheCompiler() throws IOException {
    assertThat(compile("class Main { @dev.behest.Order static void f(Missing m) {} }"))
        .singleElement()
        .asString()
        .contains("cannot find symbol");
  }

  @Test
  void generatesAnIndexWithoutWarnings() throws Exception {
    assertThat(
            compile(
                """
                package demo;
                import dev.behest.*;
                import java.util.List;
                class Main {
                  private record Hidden() {}
                  static class Inner {
                    @Order(attempts = 5) private <T extends Number> Hidden[] f(T n, @InOut List<T> into) { return null; }
                    @Order static void f(@Out Data<String> procedures, char... scope) {}
                  }
                }
                """))
        .isEmpty();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      List<Procedure> index =
          ((Index) loader.loadClass("demo.Main_InnerOrders").getConstructor().newInstance())
              .procedures();
      assertThat(index)
          .extracting(Procedure::key)
          .containsExactly(
              "demo.Main$Inner.f(Ljava/lang/Number;Ljava/util/List;)[Ldemo/Main$Hidden;",
              "demo.Main$Inner.f(Ldev/behest/Data;[C)V");
      assertThat(index.getFirst().attempts()).isEqualTo(5);
      assertThat(index.getFirst().parameters())
          .map(parameter -> parameter.name() + " " + parameter.mode())
          .containsExactly("this IN", "n IN", "into IN_OUT");
    }
  }

  @Test
  void typedStubsTakeWhatTheirProceduresDo() throws IOException {
    assertThat(
            compile(
                """
                package demo;
                import dev.behest.*;
                import java.util.*;
                import java.util.concurrent.*;
                class Long {}
                class Auxiliary {}
                public class Main<A> {
                  private record Hidden() {}
                  class Inner<B extends A> {
                    @Order <C extends Number & Comparable<C>> Map<A, ? super B> f(C c) { return null; }
                    @Order <B> B shadows(B b) { return b; }
                  }
                  enum Kind { ONE; @Order int size() { return 1; } }
                  interface Shape { @Order default double area() { return 0; } }
                  record Pair<T>(T both) { @Order Pair<T> swap() { return this; } }
                  @Deprecated static class Old {}
                  @Order int same() { return 1; }
                  @Order static int same(Main<?> main) { return 2; }
                  @Order static long names(int behest, int self, int namesEntry, int MainOrders, int java) { return 0; }
                  @Order static Long procedures(Auxiliary auxiliary, Old old) { return null; }
                  @SafeVarargs @Order static <T> T first(T... all) { return all[0]; }
                  @Order static <Behest, Object> Behest variables(Behest b, Object o) { return b; }
                  @Order static void hidden(List<? extends Hidden[]> list) {}
                  @Order static <T extends Hidden> void bound(T t) {}
                  @Order protected static void wait(String text) {}

                  static void use(Behest behest, Main<CharSequence>.Inner<String> inner) {
                    CompletableFuture<Map<CharSequence, ? super String>> map = Main_InnerOrders.f(behest, inner, 1);
                    CompletableFuture<Integer> size = Main_KindOrders.size(behest, Kind.ONE);
                    CompletableFuture<Double> area = Main_ShapeOrders.area(behest, new Shape() {});
                    CompletableFuture<Pair<String>> pair = Main_PairOrders.swap(behest, new Pair<>(""));
                    CompletableFuture<java.lang.Long> sum = MainOrders.names(behest, 1, 2, 3, 4, 5);
                    CompletableFuture<List<String>> first = MainOrders.first(behest, List.of(""), List.of(""));
                    CompletableFuture<Void> nothing = MainOrders.wait(behest, "");
                    CompletableFuture<Integer> other = MainOrders.same_(behest, new Main<String>());
                  }
                  Main() {}
                }
                """))
        .isEmpty();
  }

  @Test
  void aCompactSourceFileCompilesThoughOthersCannotNameItsTypes() throws IOException {
    assertThat(
            compile(
                """
                import dev.behest.Order;
                record Point(int x) {}
                @Order int twice(int n) { return 2 * n; }
                @Order static Point at(int x) { return new Point(x); }
                void main() {}
                """))
        .isEmpty();
  }

  private List<String> compile(String source) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      List<String> options =
          List.of("-Xlint:all,-processing,-path,-auxiliaryclass", "-d", directory.toString());
      Path file = Files.writeString(directory.resolve("Main.java"), source);
      JavaCompiler.CompilationTask task =
          javac.getTask(null, files, diagnostics, options, null, files.getJavaFileObjects(file));
      task.setProcessors(List.of(new OrderProcessor()));
      task.call();
    }
    return diagnostics.getDiagnostics().stream()
        .map(
            found ->
                found.getKind() + " " + found.getLineNumber() + " " + found.getMessage(Locale.ROOT))
        .toList();
  }
}
