package dev.behest.admin.provision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonPrimitive;
import dev.behest.admin.home.Home;
import dev.behest.admin.home.Installation;
import dev.behest.admin.launch.ClientOptions;
import dev.behest.admin.launch.Memory;
import dev.behest.admin.launch.ProcessOptions;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest cluster kubernetes}. */
@Command(
    name = "kubernetes",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Print the manifests of a server, its clients and their key, for 'kubectl apply -f -'.",
      "A client has 2 cores and 4G unless told otherwise."
    })
public final class KubernetesCommand implements Callable<Integer> {
  /** Leaves room for the suffixes that Kubernetes and the manifests add. */
  private static final Pattern NAME = Pattern.compile("[a-z]([-a-z0-9]{0,38}[a-z0-9])?");

  private static final Pattern GAP = Pattern.compile("@(\\w+)@");

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description = "The image that the Containerfile has built (default: behest:VERSION).")
  private @Nullable String image;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What the objects' names start with (default: ${DEFAULT-VALUE}).")
  private String name = "behest";

  @Option(names = "--namespace", paramLabel = "NAME", description = "Default: that of kubectl.")
  private @Nullable String namespace;

  @Mixin private ClientShape shape;

  @Option(names = "--gpus", paramLabel = "N", description = "NVIDIA GPUs for each client.")
  private int gpus;

  @Option(
      names = "--storage",
      paramLabel = "SIZE",
      description = "The server's volume (default: 20G).")
  private Memory storage = Memory.parse("20G");

  @Option(
      names = "--storage-class",
      paramLabel = "NAME",
      description = "Default: that of the cluster.")
  private @Nullable String storageClass;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The key for the Secret (default: this home's, made if there is none).")
  private @Nullable Path keyFile;

  @Option(
      names = "--no-secret",
      description =
          "Leave the Secret out, as is done on a terminal, for manifests that others will see.")
  private boolean noSecret;

  @Mixin private ClientOptions client;

  KubernetesCommand() {}

  @Override
  public Integer call() throws IOException {
    if (!NAME.matcher(name).matches()) {
      throw new RefusedException(
          "--name must be up to 40 small letters, digits and '-', and start with a letter.");
    }
    int cpus = requireNonNullElse(shape.cpus(), 2);
    Memory memory = requireNonNullElse(shape.memory, Memory.parse("4G"));
    List<String> arguments = client.arguments(new Address(name + "-server", Server.DEFAULT_PORT));
    arguments.addAll(List.of("--name=" + name, "--slots=" + cpus, "--memory=" + memory));
    // Kubernetes would expand $(NAME) in them.
    arguments.replaceAll(argument -> argument.replace("$", "$$"));
    Map<String, Object> values = new HashMap<>();
    values.put("name", name);
    values.put("port", Server.DEFAULT_PORT);
    values.put("clients", shape.clients(0, 1));
    values.put("cpus", cpus);
    values.put("memory", memory.megabytes());
    values.put("storage", storage.megabytes());
    values.put("arguments", Json.strings(arguments));
    // JSON is YAML too, and keeps any text a text.
    values.put(
        "image", new JsonPrimitive(requireNonNullElse(image, "behest:" + Installation.version())));
    values.put("namespace", namespace == null ? "" : new JsonPrimitive(namespace));
    values.put("storageClass", storageClass == null ? "" : new JsonPrimitive(storageClass));
    values.put("gpus", ProcessOptions.checkCount("--gpus", gpus, 0) == 0 ? "" : gpus);
    Terminal.answer(secret(values) + filled("kubernetes.yaml", values));
    return 0;
  }

  @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
  private String secret(Map<String, Object> values) throws IOException {
    Path file = keyFile != null ? ClusterKey.read(keyFile).file() : Home.current().key().file();
    if (noSecret || System.console() != null) {
      return "# The key is left out. Add it with: kubectl create secret generic %s-key --from-file=behest.key=FILE\n"
          .formatted(name);
    }
    values.put("key", Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
    return filled("secret.yaml", values) + "\n---\n";
  }

  /** Leaves out each line that has an empty value. */
  private static String filled(String template, Map<String, Object> values) throws IOException {
    try (InputStream in = requireNonNull(KubernetesCommand.class.getResourceAsStream(template))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(
              line ->
                  GAP.matcher(line).results().noneMatch(gap -> "".equals(values.get(gap.group(1)))))
          .map(
              line ->
                  GAP.matcher(line)
                      .replaceAll(
                          gap ->
                              Matcher.quoteReplacement(String.valueOf(values.get(gap.group(1))))))
          .collect(Collectors.joining("\n"));
    }
  }
}
