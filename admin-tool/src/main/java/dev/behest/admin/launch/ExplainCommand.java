package dev.behest.admin.launch;

import com.google.gson.JsonObject;
import dev.behest.admin.home.Home;
import dev.behest.admin.program.Explanation;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.codegen.weave.Finding;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest explain}. */
@Command(
    name = "explain",
    description = {
      "List, by source line, each order, wait and P portion of a program, with what to change.",
      "Nothing is run. PROGRAM may also be a sample's name."
    })
public final class ExplainCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print JSON, for programs.")
  private boolean json;

  @Mixin private ProgramOptions source;

  ExplainCommand() {}

  @Override
  public Integer call() throws IOException {
    List<Finding> findings =
        Explanation.of(source.readOrSample(new ProgramReader(Home.current().code())));
    if (json) {
      Json.print(Json.array(findings, ExplainCommand::toJson));
    } else if (findings.isEmpty()) {
      Terminal.answer("The program makes no orders. Mark its slow methods @Order.");
    } else {
      Table table = new Table();
      for (Finding finding : findings) {
        table.row(placeOf(finding), finding.kind(), finding.text());
        if (finding.advice() != null) {
          table.row("", "", finding.advice());
        }
      }
      Terminal.answer(table.toString());
    }
    return 0;
  }

  private static JsonObject toJson(Finding finding) {
    JsonObject object = Json.withId(placeOf(finding));
    object.addProperty("file", finding.file());
    object.addProperty("line", finding.line());
    object.addProperty("kind", Words.of(finding.kind()));
    object.addProperty("text", finding.text());
    object.addProperty("advice", finding.advice());
    return object;
  }

  private static String placeOf(Finding finding) {
    return finding.file() + ":" + finding.line();
  }
}
