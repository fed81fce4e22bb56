package dev.behest.admin.cluster;

import dev.behest.admin.program.Program;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** The ways that a program can be spread out. Their clusters are shared by all tests. */
@SuppressWarnings("ImmutableEnumChecker") // Each starts its cluster on first use.
public enum Layout {
  ONE_SLOT(1),
  FOUR_SLOTS(4),
  /** Every call that {@code main} makes travels. */
  TWO_CLIENTS(0, 2, 2);

  private final int ownSlots;
  private final int[] clientSlots;

  private TestCluster cluster;

  Layout(int ownSlots, int... clientSlots) {
    this.ownSlots = ownSlots;
    this.clientSlots = clientSlots;
  }

  public static Program compile(String source) throws IOException {
    return ONE_SLOT.cluster().compile(source);
  }

  /** Reads one of the programs in the test resources. */
  public static Program resource(String name) throws IOException {
    return ONE_SLOT.cluster().read(Path.of("src/test/resources/programs", name + ".java"));
  }

  public Result run(Program program, String... arguments) throws IOException {
    return cluster().run(program, ownSlots, arguments);
  }

  /**
   * {@code eager} has every loop run ahead, however small its calls and however often it misses.
   */
  public TestCluster.Run start(Program program, boolean eager, String... arguments)
      throws IOException {
    return cluster()
        .start(
            JobId.random(),
            program,
            ownSlots,
            false,
            eager ? Map.of("behest.ahead", "always") : Map.of(),
            arguments);
  }

  Server server() throws IOException {
    return cluster().server();
  }

  private synchronized TestCluster cluster() throws IOException {
    if (cluster == null) {
      TestCluster started = new TestCluster(clientSlots);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> close(started)));
      cluster = started;
    }
    return cluster;
  }

  private static void close(TestCluster cluster) {
    try {
      cluster.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
