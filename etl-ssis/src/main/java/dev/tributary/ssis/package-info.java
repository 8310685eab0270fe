/** Turns SSIS projects into packages. {@link dev.tributary.ssis.Importer} is the only entry. */
@NullMarked
package dev.tributary.ssis;

import org.jspecify.annotations.NullMarked;
