/** Shows the rows at a component, and writes nothing. */
@NullMarked
package dev.tributary.tools.preview;

import org.jspecify.annotations.NullMarked;
