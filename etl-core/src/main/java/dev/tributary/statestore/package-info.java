/** Names, stores and guards what elements remember between runs. */
@NullMarked
package dev.tributary.statestore;

import org.jspecify.annotations.NullMarked;
