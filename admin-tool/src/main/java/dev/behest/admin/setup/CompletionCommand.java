package dev.behest.admin.setup;

import dev.behest.admin.view.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code behest completion}. */
@Command(
    name = "completion",
    description = {
      "Print a script that completes commands and options in bash and zsh.",
      "Put 'source <(behest completion)' into ~/.bashrc or ~/.zshrc."
    })
public final class CompletionCommand implements Runnable {
  @Spec private CommandSpec command;

  CompletionCommand() {}

  @Override
  public void run() {
    Terminal.answer(AutoComplete.bash("behest", command.root().commandLine()));
  }
}
