/** What elements say of the data that they read and write, for a catalogue that follows it across tools. */
@NullMarked
package dev.tributary.lineage;

import org.jspecify.annotations.NullMarked;
