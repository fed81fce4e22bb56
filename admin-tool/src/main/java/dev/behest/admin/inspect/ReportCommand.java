package dev.behest.admin.inspect;

import dev.behest.admin.dashboard.Page;
import dev.behest.admin.home.Stores;
import dev.behest.admin.report.Analysis;
import dev.behest.admin.report.Dot;
import dev.behest.admin.report.Perfetto;
import dev.behest.admin.report.ReportJson;
import dev.behest.admin.report.ReportText;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code behest report}. */
@Command(
    name = "report",
    sortOptions = false,
    description = "Show where a job's time went, and what holds it back.")
public final class ReportCommand extends Inspection.OfJob {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page that needs no other file.")
  private @Nullable Path html;

  @Option(
      names = "--perfetto",
      paramLabel = "FILE",
      description = "Also write the timeline as a trace that Perfetto opens.")
  private @Nullable Path perfetto;

  @Option(
      names = "--dot",
      paramLabel = "FILE",
      description = "Also write the rated graph for Graphviz.")
  private @Nullable Path dot;

  ReportCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    Analysis analysis = stores.askAbout(job, Analysis::of);
    Export.write(
        html,
        out ->
            out.write(stores.<String>askAbout(job, (store, _) -> Page.ofReport(analysis, store))));
    Export.write(perfetto, out -> Perfetto.write(analysis.timeline(), out));
    Export.write(dot, out -> out.write(Dot.of(analysis, Dot.MOST_ON_PAPER)));
    if (json) {
      Json.print(ReportJson.of(analysis));
    } else {
      Terminal.answer(ReportText.of(analysis));
    }
    return 0;
  }
}
