/** Rewrites a job's classes as they load, so that calls to procedures become orders. */
@NullMarked
package dev.behest.codegen.weave;

import org.jspecify.annotations.NullMarked;
