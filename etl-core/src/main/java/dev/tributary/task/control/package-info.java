/** Runs tasks in order, at once or in a loop, with their conditions, retries, timeouts and handlers. */
@NullMarked
package dev.tributary.task.control;

import org.jspecify.annotations.NullMarked;
