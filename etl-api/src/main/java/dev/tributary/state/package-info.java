/** What elements remember from run to run, and the stores that commit it together with their rows. */
@NullMarked
package dev.tributary.state;

import org.jspecify.annotations.NullMarked;
