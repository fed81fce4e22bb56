/** What a method may do that could be seen after one of its pending orders has failed. */
@NullMarked
package dev.behest.codegen.effects;

import org.jspecify.annotations.NullMarked;
