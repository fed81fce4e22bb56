/** Where a job's time went, worked out from its rated graph, and the forms that it is given in. */
@NullMarked
package dev.behest.admin.report;

import org.jspecify.annotations.NullMarked;
