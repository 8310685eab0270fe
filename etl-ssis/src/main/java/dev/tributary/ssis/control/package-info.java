/** Tasks, containers and precedence constraints. */
@NullMarked
package dev.tributary.ssis.control;

import org.jspecify.annotations.NullMarked;
