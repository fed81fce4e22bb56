/** The commands that start something: a job, a server or a client. */
@NullMarked
package dev.behest.admin.launch;

import org.jspecify.annotations.NullMarked;
