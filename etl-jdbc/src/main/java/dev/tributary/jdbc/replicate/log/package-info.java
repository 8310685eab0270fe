/** Learns from PostgreSQL's write-ahead log which rows have changed: the slot, the publication and the decoder. */
@NullMarked
package dev.tributary.jdbc.replicate.log;

import org.jspecify.annotations.NullMarked;
