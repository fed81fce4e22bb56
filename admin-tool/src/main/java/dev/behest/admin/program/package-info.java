/** Turns what the user named, a jar, a source file or a sample, into a job's code. */
@NullMarked
package dev.behest.admin.program;

import org.jspecify.annotations.NullMarked;
