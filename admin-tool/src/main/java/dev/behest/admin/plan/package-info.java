/** What a rated graph would take on another cluster, and where its orders had best run there. */
@NullMarked
package dev.behest.admin.plan;

import org.jspecify.annotations.NullMarked;
