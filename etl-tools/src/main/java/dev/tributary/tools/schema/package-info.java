/** Writes the XSD of packages. */
@NullMarked
package dev.tributary.tools.schema;

import org.jspecify.annotations.NullMarked;
