/** Cache files: typed rows with their schema and order. docs/file-formats.md defines the format. */
@NullMarked
package dev.tributary.component.cache;

import org.jspecify.annotations.NullMarked;
