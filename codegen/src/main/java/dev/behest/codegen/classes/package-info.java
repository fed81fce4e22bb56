/** A job's classes and procedures, read from bytes. Nothing here loads a class. */
@NullMarked
package dev.behest.codegen.classes;

import org.jspecify.annotations.NullMarked;
