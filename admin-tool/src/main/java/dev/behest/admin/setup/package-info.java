/** The commands that help a user to get going: a new project, completion and a check-up. */
@NullMarked
package dev.behest.admin.setup;

import org.jspecify.annotations.NullMarked;
