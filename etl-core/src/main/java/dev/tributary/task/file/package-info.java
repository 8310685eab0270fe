/** Tasks that copy, move and delete files. */
@NullMarked
package dev.tributary.task.file;

import org.jspecify.annotations.NullMarked;
