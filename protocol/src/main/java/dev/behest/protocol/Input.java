package dev.behest.protocol;

/** What an order takes: a value, or an output that does not exist yet. */
public sealed interface Input permits Payload, UnreadyId {}
