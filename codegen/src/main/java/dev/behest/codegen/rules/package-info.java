/**
 * The rule for users, checked on bytecode: what breaks it for certain, and which procedures
 * provably leave their arguments alone. It reads classes and runs none of the program's code.
 */
@NullMarked
package dev.behest.codegen.rules;

import org.jspecify.annotations.NullMarked;
