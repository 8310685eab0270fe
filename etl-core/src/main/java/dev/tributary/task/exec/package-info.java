/** The task that runs another program. */
@NullMarked
package dev.tributary.task.exec;

import org.jspecify.annotations.NullMarked;
