/** The annotation processor: checks each procedure and generates its stub, invoker and index. */
@NullMarked
package dev.behest.codegen.stubs;

import org.jspecify.annotations.NullMarked;
