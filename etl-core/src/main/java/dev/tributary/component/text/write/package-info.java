/** Writes text files and folders of parts, whatever their rows look like. */
@NullMarked
package dev.tributary.component.text.write;

import org.jspecify.annotations.NullMarked;
