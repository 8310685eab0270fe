/** The command line: thin commands over the engine. */
@NullMarked
package dev.tributary.cli;

import org.jspecify.annotations.NullMarked;
