/** Text files, whatever their rows look like: encodings, line ends, and reading blocks in parallel. */
@NullMarked
package dev.tributary.component.text;

import org.jspecify.annotations.NullMarked;
