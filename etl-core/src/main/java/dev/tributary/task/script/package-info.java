/** The task that runs the user's Java. */
@NullMarked
package dev.tributary.task.script;

import org.jspecify.annotations.NullMarked;
