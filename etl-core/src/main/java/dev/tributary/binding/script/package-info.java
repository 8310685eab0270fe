/** Finds and calls the class of a script, for the task and the component alike. */
@NullMarked
package dev.tributary.binding.script;

import org.jspecify.annotations.NullMarked;
