/** Binds tasks and data flows into checked plans, in the scope of their variables. */
@NullMarked
package dev.tributary.binding;

import org.jspecify.annotations.NullMarked;
