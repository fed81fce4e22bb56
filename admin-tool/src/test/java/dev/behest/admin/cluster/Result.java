package dev.behest.admin.cluster;

/** What a program printed to standard output and standard error, and its exit code. */
public record Result(String out, String err, int exitCode) {}
