/** The command line. This is the only module that sees both the server and the client. */
@NullMarked
package dev.behest.admin;

import org.jspecify.annotations.NullMarked;
