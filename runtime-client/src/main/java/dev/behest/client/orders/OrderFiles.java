package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Copier;
import dev.behest.client.files.Delivery;
import dev.behest.client.files.Harvest;
import dev.behest.client.files.Stage;
import dev.behest.client.files.Tree;
import dev.behest.client.streams.Feed;
import dev.behest.client.streams.StreamedPath;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.values.Naming;
import dev.behest.hook.Hooks;
import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.Report;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of an order while it runs. It is made when the order first has to do with one. */
final class OrderFiles implements Stage.Host {
  private record Streaming(String parameter, Feed feed) {}

  final Stage stage = new Stage(this);
  final PendingFiles pending = new PendingFiles();

  private final LocalOrder order;
  private final Job job;
  private final List<Streaming> streams = new ArrayList<>();
  private final Map<Integer, Tree> outputs = new HashMap<>();
  private final Map<String, String> streamedParameters = new HashMap<>();
  private @Nullable Harvest harvest;

  OrderFiles(LocalOrder order) {
    this.order = order;
    this.job = order.job();
  }

  /** Null on a thread of the program's own. */
  static @Nullable OrderFiles ofRunning() {
    Strand strand = Strand.current();
    return strand == null || strand.order == null ? null : strand.order.files();
  }

  /** Copies the files of a result for the running code, and returns their paths by name. */
  static Function<String, Path> deliver(List<Tree> trees, Job job) {
    OrderFiles running = ofRunning();
    Map<String, Path> paths =
        Delivery.of(
            trees,
            job.copier(),
            () -> Hooks.host().scratch(),
            running == null || running.order.depth == 0);
    return name -> requireNonNull(paths.get(name));
  }

  /** Readies all the files of the inputs, and returns the paths of each input by name. */
  IntFunction<Function<String, Path>> open(List<@Nullable Object> inputs) {
    LinkedProcedure procedure = order.procedure();
    List<Tree> named = new ArrayList<>();
    List<Tree> arrived = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      List<Tree> trees = treesOf(inputs.get(i));
      boolean isStreamed = i < procedure.arity && procedure.streams[i];
      trees.stream()
          .filter(Tree::isCallers)
          .forEach(
              tree ->
                  (isLater(tree) ? named : arrived)
                      .add(
                          isStreamed && tree.use() == Tree.Use.READ
                              ? tree.as(Tree.Use.STREAM)
                              : tree));
      if (isStreamed) {
        String parameter = procedure.procedure.parameters().get(i).name();
        Stream.concat(trees.stream().map(Tree::name), Stream.ofNullable(nameOf(inputs.get(i))))
            .forEach(name -> streamedParameters.put(name, parameter));
      }
    }
    Set<String> streamedLater =
        named.stream()
            .filter(it -> it.use() == Tree.Use.STREAM_LATER)
            .map(Tree::name)
            .collect(Collectors.toSet());
    arrived.replaceAll(
        tree ->
            streamedLater.contains(tree.name()) && tree.use() == Tree.Use.READ
                ? tree.as(Tree.Use.STREAM)
                : tree);
    stage.open(arrived);
    for (int index : procedure.fileOuts) {
      String name = nameOf(inputs.get(index));
      arrived.stream()
          .filter(tree -> tree.isWritten() && tree.name().equals(name))
          .forEach(tree -> outputs.put(index, tree));
    }
    return input ->
        stage.namesOf(
            treesOf(inputs.get(input)), input < procedure.arity && procedure.streams[input]);
  }

  /** What the order has left at its {@code @Out} paths, frozen. */
  List<@Nullable Object> written() {
    List<@Nullable Object> written = new ArrayList<>();
    for (int index : order.procedure().fileOuts) {
      Tree given = outputs.get(index);
      written.add(given == null ? null : Encoded.ofFiles(List.of(harvest().output(given))));
    }
    return written;
  }

  /** Encodes something that goes back to the caller, with the files that it names. */
  static Encoded freeze(LocalOrder order, Function<Naming, byte[]> encoder) {
    Map<Path, Tree> trees = new LinkedHashMap<>();
    byte[] bytes =
        encoder.apply(
            new Naming() {
              @Override
              public String nameOf(Path path) {
                return trees.computeIfAbsent(path, order.files()::treeOf).name();
              }

              @Override
              public String textOf(String text) {
                return order.inCallersWords(text);
              }
            });
    return new Encoded(bytes, List.copyOf(trees.values()));
  }

  /** The same exception, or a copy that names files as the caller does. */
  Throwable inCallersWords(Throwable thrown) {
    if (!stage.renames() || thrown instanceof Error) {
      return thrown;
    }
    Naming renaming =
        new Naming() {
          @Override
          public String nameOf(Path path) {
            return textOf(path.toString());
          }

          @Override
          public String textOf(String text) {
            return stage.inCallersWords(text);
          }
        };
    try {
      return requireNonNull(
          (Throwable) job.codec().decode(job.codec().encode(thrown, "an exception", renaming)));
    } catch (RuntimeException cannotTravel) {
      return thrown;
    }
  }

  void close() {
    for (Streaming stream : streams) {
      AccessPattern pattern =
          stream.feed.finish(order.procedure().procedure.key(), stream.parameter);
      if (!pattern.areas().isEmpty()) {
        job.expect(pattern);
        job.outside.postSoon(() -> new Report.Accessed(job.spec.id(), pattern));
      }
    }
    stage.close();
  }

  @Override
  public Carrier carrier() {
    return job.outside.values();
  }

  @Override
  public Copier copier() {
    return job.copier();
  }

  @Override
  public boolean isShared(Path where) {
    return job.sharedPaths().stream().anyMatch(where::startsWith);
  }

  @Override
  public boolean isMounted(Path where) {
    return job.outside.mountedPaths().stream().anyMatch(where::startsWith);
  }

  @Override
  public Path stream(Tree file, Supplier<Path> whole) {
    String parameter = streamedParameters.getOrDefault(file.name(), file.name());
    Feed feed =
        Feeding.of(
            file.contents().findFirst().orElseThrow(),
            order,
            job.expected(order.procedure(), parameter));
    streams.add(new Streaming(parameter, feed));
    return new StreamedPath(file, feed, whole);
  }

  /** For a path that goes back to the caller. */
  Tree treeOf(Path path) {
    return path instanceof StreamedPath streamed
        ? streamed.tree().as(Tree.Use.READ)
        : harvest().result(path);
  }

  Harvest harvest() {
    if (harvest == null) {
      harvest = stage.harvest(order.assigned == null);
    }
    return harvest;
  }

  private static boolean isLater(Tree tree) {
    return tree.use() == Tree.Use.READ_LATER || tree.use() == Tree.Use.STREAM_LATER;
  }

  private List<Tree> treesOf(@Nullable Object input) {
    return input instanceof Encoded encoded ? encoded.trees(job) : List.of();
  }

  /** Of an argument that is itself a path or a file. */
  private @Nullable String nameOf(@Nullable Object argument) {
    return argument instanceof Encoded encoded
        ? Objects.toString(job.codec().decode(encoded.bytes(job)), null)
        : null;
  }

  /** What an order has printed, with the paths of staged files as the program has them. */
  static byte[] inProgramsWords(byte[] printed, LocalOrder printer) {
    byte[] bytes = printed;
    for (LocalOrder order = printer.job().hasRenamed ? printer : null;
        order != null;
        order = order.parent) {
      if (order.files != null) {
        Charset charset = Charset.forName(printer.job().spec.settings().consoleCharset());
        String text = new String(bytes, charset);
        String renamed = order.inCallersWords(text);
        bytes = renamed.equals(text) ? bytes : renamed.getBytes(charset);
      }
    }
    return bytes;
  }
}
