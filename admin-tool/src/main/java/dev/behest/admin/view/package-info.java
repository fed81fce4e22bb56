/** What commands show: notes, the progress line, tables for people and JSON for programs. */
@NullMarked
package dev.behest.admin.view;

import org.jspecify.annotations.NullMarked;
