/** The page and the JSON that show what packages do, and what a run did. Nothing here is loaded unless one is written. */
@NullMarked
package dev.tributary.report;

import org.jspecify.annotations.NullMarked;
