/**
 * Behest as a library. {@link dev.behest.admin.library.RuntimeProcess} is the application's end,
 * and {@link dev.behest.admin.library.Application} the runtime's. The first runs in the
 * application's JVM, so it must start no thread and change no setting that outlasts it.
 */
@NullMarked
package dev.behest.admin.library;

import org.jspecify.annotations.NullMarked;
