package dev.behest.hook;

/**
 * Where a procedure is called.
 *
 * @param place the file and line, for people
 * @param covered whether an exception handler of the calling method covers the call
 */
public record CallSite(StackTraceElement frame, String place, boolean covered) {}
