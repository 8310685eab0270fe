/** The task that runs SQL. */
@NullMarked
package dev.tributary.task.sql;

import org.jspecify.annotations.NullMarked;
