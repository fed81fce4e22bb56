/**
 * What a method does that its pending orders could make wrong, or that their failure could expose.
 */
@NullMarked
package dev.behest.codegen.effects;

import org.jspecify.annotations.NullMarked;
