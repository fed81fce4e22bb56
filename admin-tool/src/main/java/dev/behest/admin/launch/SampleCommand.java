package dev.behest.admin.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code behest sample}. */
@Command(
    name = "sample",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Run a bundled sample.",
      "Options go before NAME, and the sample's own after it."
    })
public final class SampleCommand implements Callable<Integer> {
  @Mixin private RunOptions options;

  @Parameters(index = "0", paramLabel = "NAME", description = "The sample, such as 'features'.")
  private String name;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The sample's arguments.")
  private List<String> arguments = new ArrayList<>();

  SampleCommand() {}

  @Override
  public Integer call() throws IOException {
    return new AttachedRun(options).run(reader -> reader.readSample(name), arguments);
  }
}
