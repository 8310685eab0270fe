/** Follows the paths and the columns of a data flow while its components are converted. */
@NullMarked
package dev.tributary.ssis.flow;

import org.jspecify.annotations.NullMarked;
