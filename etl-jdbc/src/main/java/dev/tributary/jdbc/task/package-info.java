/** The task that runs SQL. */
@NullMarked
package dev.tributary.jdbc.task;

import org.jspecify.annotations.NullMarked;
