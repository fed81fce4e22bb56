/** The web page, live or as a file, and metrics for Prometheus. */
@NullMarked
package dev.behest.admin.dashboard;

import org.jspecify.annotations.NullMarked;
