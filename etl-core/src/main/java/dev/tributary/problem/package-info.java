/** What the engine finds wrong with a request, and how a terminal shows its log. */
@NullMarked
package dev.tributary.problem;

import org.jspecify.annotations.NullMarked;
