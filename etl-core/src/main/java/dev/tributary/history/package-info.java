/** What machines are told of runs, and what is kept of them: the JSON log and the history. */
@NullMarked
package dev.tributary.history;

import org.jspecify.annotations.NullMarked;
