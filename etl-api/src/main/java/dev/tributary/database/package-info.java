/** What lookups, sequences and scripts ask of a database, whichever connector reaches it. */
@NullMarked
package dev.tributary.database;

import org.jspecify.annotations.NullMarked;
