package dev.behest.server.policy;

import dev.behest.protocol.Needs;

/**
 * An order that is ready.
 *
 * @param procedure as in {@code Main.count}
 * @param inputBytes its large values and files
 */
public record Task(String procedure, Needs needs, long inputBytes) {}
