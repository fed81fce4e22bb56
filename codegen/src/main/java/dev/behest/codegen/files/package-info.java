/** Finds which files a procedure opens, and by what names. */
@NullMarked
package dev.behest.codegen.files;

import org.jspecify.annotations.NullMarked;
