/** Cache files: typed rows with their schema and order. docs/cache-files.md defines the format. */
@NullMarked
package dev.tributary.component.cache;

import org.jspecify.annotations.NullMarked;
