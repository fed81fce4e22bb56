package dev.behest.server.book;

import dev.behest.protocol.Command;
import dev.behest.protocol.JobId;

/** What the order book wants done. */
public sealed interface Instruction
    permits Row, Instruction.Tell, Instruction.Disconnect, Instruction.DropValues {
  record Tell(long session, Command command) implements Instruction {}

  record Disconnect(long session) implements Instruction {}

  /** Nothing can need the job's large values any more. */
  record DropValues(JobId job) implements Instruction {}
}
