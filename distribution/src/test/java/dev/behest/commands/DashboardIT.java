package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page, in a real browser. */
class DashboardIT extends InShell {
  private static final String SURVEY =
      Path.of("src/test/resources/programs/Survey.java").toAbsolutePath().toString();
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>";

  private static final String CHART =
      "echarts.getInstanceByDom(document.getElementById('timeline')).getOption()";

  /** The README's screenshot is from the plain name. */
  @ParameterizedTest
  @ValueSource(strings = {"night-12", MARKUP})
  void itFollowsAJobThroughAFailureAJoiningClientAndACancel(String name) throws Exception {
    try (Browser browser = new Browser(directory.resolve("profile"))) {
      shell.startServer("0");
      browser.open(linkOf(shell.start("dashboard")));
      browser.awaitText("#verdict", "no jobs yet");
      Shell.Started run = shell.start("run", "--server", shell.serverAddress(), SURVEY, name);
      browser.awaitText("#verdict", "Waiting for a client");
      shell.start("client", "--slots", "2", "--site", "lab");
      browser.awaitText(
          "#failures", "Survey.calibrate", "Survey.java:38", "No dark frame for " + name);
      shell.start("client", "--slots", "2", "--site", name.equals(MARKUP) ? name : "campus");
      browser.awaitText("#clients", "lab", name.equals(MARKUP) ? name : "campus");
      browser.awaitText("#running", "2 orders", "Survey.fitModel", "Survey.java:47", "40%", "85%");
      browser.awaitText("#head", name, "70% done", "33 of 35 orders run");
      browser.awaitText("#lines", "Survey.analyse", "Survey.java:44", "Survey.fitModel");
      browser.awaitText("#graph", "Survey.load", "2.4 MB");
      browser.awaitText("#tree", "Survey.main", "35 calls");
      browser.awaitText("#log", "Reading " + name, "Going on");
      Shell.eventually(() -> lanesOf(browser).equals(5L));
      browser.screenshot(name.equals(MARKUP) ? "markup" : "running");

      browser.click("#failures .link");
      browser.awaitText(
          "#order",
          "History",
          "started",
          "IllegalArgumentException",
          "Survey.calibrate(Survey.java:24)",
          "LogReading " + name);
      browser.screenshot("failed-order");
      browser.click("#order .link");
      browser.click("#cancel");
      browser.acceptQuestion();
      browser.awaitText("#head", "cancelled");
      assertThat(run.await().exitCode()).isEqualTo(130);
      assertThat(browser.count("img")).isZero();
      assertThat(browser.errors()).isEmpty();

      shell.output("report", browser.text("#counts").substring(0, 12), "--html", "report.html");
      browser.open(directory.resolve("report.html").toUri().toString());
      browser.awaitText("#failures", "No dark frame for " + name);
      browser.awaitText("#tree", "Survey.analyse");
      browser.awaitText("#graph", "Survey.load");
      assertThat(lanesOf(browser)).isEqualTo(5L);
      assertThat(browser.count("img")).isZero();
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void thePageStaysSmallWithAHundredThousandOrders() throws Exception {
    try (Browser browser = new Browser(directory.resolve("profile"))) {
      shell.write(
          "Many.java",
          """
          class Many {
            @dev.behest.Order static long one(int i) { return i; }
            public static void main(String[] args) { long sum = 0; for (int i = 0; i < 100_000; i++) sum += one(i); }
          }
          """);
      shell.output("run", "--trace", "--slots", "2", "Many.java");
      browser.open(linkOf(shell.start("dashboard")));
      browser.awaitText("#tree", "100,000 calls", "99,975 more");
      browser.awaitText("#graph", "Many.one x 100,000");
      browser.click("#tree li:last-child li:last-child .link");
      browser.awaitText("#tree", "99,950 more");
      browser.click("#tree li li .link");
      browser.awaitText("#order", "Many.one", "History");
      browser.screenshot("many");
      assertThat(browser.count("*")).isLessThan(2000);
      assertThat((Long) browser.evaluate(CHART + ".series[0].data.length"))
          .isBetween(100L, 10_000L);
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void aRunServesItsOwnAndEveryRequestNeedsTheToken() throws Exception {
    Shell.Started run =
        shell.start("run", "--dashboard", "-Dunused=1", "--slots", "8", SURVEY, "x");
    URI link = URI.create(linkOf(run));
    String token = link.getQuery().replace("token=", "");
    String job = "job=" + link.getFragment();
    try (HttpClient http = HttpClient.newHttpClient()) {
      Shell.eventually(
          () ->
              ask(http, "GET", link, "/api/job?" + job, token)
                  .body()
                  .contains("\"progress\":0.85"));
      for (String path :
          List.of("/", "/?token=wrong", "/metrics", "/api/overview", "/api/cancel?" + job)) {
        assertThat(
                ask(http, path.contains("cancel") ? "POST" : "GET", link, path, null).statusCode())
            .isEqualTo(403);
      }
      assertThat(ask(http, "GET", link, "/api/cancel?" + job, token).statusCode()).isEqualTo(405);
      assertThat(ask(http, "GET", link, "/api/job?job=nonsense", token).statusCode())
          .isEqualTo(400);
      assertThat(ask(http, "GET", link, "/metrics", token).body())
          .contains(
              "behest_jobs{state=\"running\"} 1.0", "# TYPE behest_client_orders_run_total counter")
          .containsPattern("behest_client_slots\\{client=\"run-\\w+\",site=\"embedded\"} 8.0")
          .containsPattern(
              "behest_job_orders_made_total\\{id=\"\\w+\",program=\"Survey.java\"} 35.0");
    }
    assertThat(link.getHost()).isEqualTo("127.0.0.1");
    shell.write("gate", "");
    assertThat(run.await().out()).endsWith("240.0\n");
  }

  @Test
  void aTokenFileIsItsOwnersAndOutlastsTheDashboard() throws Exception {
    String first = linkOf(shell.start("dashboard", "--token-file", "token"));
    Path file = directory.resolve("token");
    String token = Files.readString(file);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    shell.write("token", "\uFEFF" + token + "\r\n");
    assertThat(List.of(first, linkOf(shell.start("dashboard", "--token-file", "token"))))
        .allMatch(link -> link.endsWith("=" + token));
    shell.write("token", "short");
    assertThat(shell.run("dashboard", "--token-file", "token").err())
        .contains("must hold a token of 16");
  }

  private static Object lanesOf(Browser browser) {
    return browser.evaluate(CHART + ".yAxis[0].data.length");
  }

  private static String linkOf(Shell.Started command) throws IOException {
    command.awaitOutput("token=");
    String said = Files.readString(command.out()) + "\n" + Files.readString(command.err());
    return Pattern.compile("http://\\S+").matcher(said).results().findFirst().orElseThrow().group();
  }

  private static HttpResponse<String> ask(
      HttpClient http, String method, URI link, String path, String token)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(link.resolve(path))
            .method(method, HttpRequest.BodyPublishers.noBody());
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
