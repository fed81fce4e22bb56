package dev.behest.admin.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest dashboard}. */
@Command(
    name = "dashboard",
    sortOptions = false,
    description =
        "Serve a live page of jobs and clients on loopback, and metrics for Prometheus, until stopped.")
public final class DashboardCommand implements Callable<Integer> {
  private static final Pattern TOKEN = Pattern.compile("[\\w.~+/=-]{16,200}");
  private static final int MOST_TOKEN_FILE_BYTES = 1024;

  @Option(
      names = "--port",
      paramLabel = "P",
      description = "The port to listen on (default: any that is free).")
  private int port;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Keep the token in this file, for a scraper. It is made if it is missing.")
  private @Nullable Path tokenFile;

  @Mixin private ServerOptions server;

  DashboardCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    Address.checkPort(port);
    Scene scene = new StoresScene(new Stores(server));
    // A wrong address or key is better found here than on the page.
    var _ = scene.clients();
    try (Dashboard dashboard =
        new Dashboard(scene, port, tokenFile == null ? Dashboard.newToken() : tokenIn(tokenFile))) {
      Terminal.answer(dashboard.link());
      new CountDownLatch(1).await();
    }
    return 0;
  }

  private static String tokenIn(Path file) throws IOException {
    if (!Files.exists(file)) {
      // A temporary file is its owner's alone.
      Path draft =
          Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".token", "");
      Files.move(Files.writeString(draft, Dashboard.newToken()), file);
    }
    boolean isSmall = Files.isRegularFile(file) && Files.size(file) <= MOST_TOKEN_FILE_BYTES;
    String token =
        isSmall ? new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").strip() : "";
    if (!TOKEN.matcher(token).matches()) {
      throw new RefusedException(
          file
              + " must hold a token of 16 to 200 letters and digits. Name a file that does not exist, and one is made.");
    }
    return token;
  }
}
