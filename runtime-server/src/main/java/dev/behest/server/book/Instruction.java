package dev.behest.server.book;

import dev.behest.protocol.Command;
import dev.behest.protocol.JobId;

/** What the order book wants done. */
public sealed interface Instruction
    permits Row, Instruction.Tell, Instruction.Disconnect, Instruction.CleanUp {
  record Tell(long session, Command command) implements Instruction {}

  record Disconnect(long session) implements Instruction {}

  /** A job has ended. Its large values and kept results go, unless it may be resumed. */
  record CleanUp(JobId job, boolean mayResume) implements Instruction {}
}
