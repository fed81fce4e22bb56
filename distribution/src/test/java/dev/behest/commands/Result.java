package dev.behest.commands;

/** What a command printed to standard output and standard error, and its exit code. */
record Result(String out, String err, int exitCode) {}
