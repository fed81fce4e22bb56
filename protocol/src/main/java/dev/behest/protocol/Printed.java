package dev.behest.protocol;

import java.io.Serializable;

/** Bytes that a job wrote to standard output, or to standard error. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost.
public record Printed(JobId job, boolean error, byte[] bytes)
    implements Report, Command, Serializable {}
