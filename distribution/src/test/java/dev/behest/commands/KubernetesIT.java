package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Against a real API server with no nodes. The containers' commands run as plain processes. */
@Tag("clusters")
class KubernetesIT extends InShell {
  private List<String> kubectl;

  @BeforeEach
  void startApiServer() throws Exception {
    shell.assumeInstalled("etcd", "kube-apiserver", "kubectl");
    Map<String, Integer> ports = Ports.free("etcd", "peers", "api");
    String etcd = "http://127.0.0.1:" + ports.get("etcd");
    shell.startOther(
        "etcd",
        "--data-dir=etcd",
        "--unsafe-no-fsync",
        "--listen-client-urls=" + etcd,
        "--advertise-client-urls=" + etcd,
        "--listen-peer-urls=http://127.0.0.1:" + ports.get("peers"));
    byte[] signingKey =
        KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
    shell.write(
        "accounts.pem",
        "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
            .formatted(Base64.getMimeEncoder().encodeToString(signingKey)));
    String token = UUID.randomUUID().toString();
    shell.write("tokens.csv", token + ",test,1,system:masters\n");
    shell.startOther(
        "kube-apiserver",
        "--etcd-servers=" + etcd,
        "--bind-address=127.0.0.1",
        "--secure-port=" + ports.get("api"),
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--cert-dir=certificates",
        "--token-auth-file=tokens.csv",
        "--service-account-issuer=test",
        "--service-account-key-file=accounts.pem",
        "--service-account-signing-key-file=accounts.pem",
        "--service-cluster-ip-range=10.0.0.0/24");
    kubectl =
        List.of(
            "kubectl",
            "--kubeconfig=/dev/null",
            "--cache-dir=cache",
            "--server=https://127.0.0.1:" + ports.get("api"),
            "--certificate-authority=certificates/apiserver.crt",
            "--token=" + token,
            "--warnings-as-errors");
    Shell.eventually(() -> kubectl("get", "--raw=/readyz").await().exitCode() == 0);
  }

  @Test
  void theManifestsAreAcceptedAndTheirCommandsMakeACluster() throws Exception {
    kubectl("create", "namespace", "lab").output();
    kubectl("label", "namespace", "lab", "pod-security.kubernetes.io/warn=restricted").output();
    String awkward = "-J-Dnote=a: \"b\" #c @name@";
    apply(
        "--namespace",
        "lab",
        "--name",
        "on",
        "--gpus",
        "1",
        "--storage-class",
        "123",
        "--no-secret");
    apply("--namespace", "lab", "--clients", "2", "--cpus", "1", "--memory", "1G", awkward);
    assertThat(field("deployment/on-client", "..limits")).contains("\"nvidia.com/gpu\":\"1\"");
    assertThat(field("deployment/behest-client", ".spec.replicas")).isEqualTo("2");
    assertThat(Base64.getDecoder().decode(field("secret/behest-key", ".data.behest\\.key")))
        .isEqualTo(Files.readAllBytes(shell.home().resolve("behest.key")));

    List<String> serverArguments = argumentsOf("statefulset/behest-server");
    int port = Ports.free("server").get("server");
    serverArguments.replaceAll(it -> it.replace("0.0.0.0", "127.0.0.1").replace("7437", "" + port));
    Shell.Started server = shell.start(serverArguments.toArray(String[]::new));
    // This is all that its probes do.
    Shell.eventually(() -> Ports.isOpen(port));
    server.awaitOutput("Listening");
    List<String> clientArguments = argumentsOf("deployment/behest-client");
    assertThat(clientArguments).contains(awkward, "--server=behest-server:7437");
    clientArguments.replaceAll(it -> it.replace("behest-server:7437", "127.0.0.1:" + port));
    shell.start(clientArguments.toArray(String[]::new));
    MainJobIT.assertReference(
        shell.output(
            "sample", "--server", "127.0.0.1:" + port, "features", "--columns", "16", "--json"),
        16);
    assertThat(server.err()).isEmptyFile();
  }

  private void apply(String... options) throws Exception {
    String[] command =
        Stream.concat(Stream.of("cluster", "kubernetes"), Stream.of(options))
            .toArray(String[]::new);
    shell.write("manifests.yaml", shell.output(command));
    kubectl("apply", "--validate=strict", "--filename=manifests.yaml").output();
  }

  private List<String> argumentsOf(String object) throws Exception {
    return JsonParser.parseString(field(object, "..containers[0].args"))
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsString)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private String field(String object, String path) throws Exception {
    return kubectl("get", "--namespace=lab", object, "--output=jsonpath={" + path + "}").output();
  }

  private Shell.Started kubectl(String... arguments) throws IOException {
    return shell.startOther(
        Stream.concat(kubectl.stream(), Stream.of(arguments)).toArray(String[]::new));
  }
}
