/** Tells an OpenLineage endpoint of runs. Nothing here is loaded unless one is configured. */
@NullMarked
package dev.tributary.openlineage;

import org.jspecify.annotations.NullMarked;
