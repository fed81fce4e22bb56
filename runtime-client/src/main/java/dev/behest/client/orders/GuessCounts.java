package dev.behest.client.orders;

import java.util.concurrent.atomic.LongAdder;

/** How many guesses their calls have claimed, and how many were dropped. */
public record GuessCounts(LongAdder claimed, LongAdder dropped) {}
