package dev.behest.client.orders;

import java.io.IOException;

/** Stands in for the {@code main} method of a run, and makes orders of the program's procedures. */
public interface Script {
  /** Returns the exit code. It runs on the main order's thread. */
  int run(ScriptCalls calls) throws IOException;
}
