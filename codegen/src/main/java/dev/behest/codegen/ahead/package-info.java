/**
 * What run-ahead needs to know from bytecode: where a method's loops and streams make orders, and
 * which procedures may be started early.
 */
@NullMarked
package dev.behest.codegen.ahead;

import org.jspecify.annotations.NullMarked;
