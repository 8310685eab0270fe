/** A scratch PostgreSQL server, and its client as a peer. */
@NullMarked
package dev.tributary.bench.postgres;

import org.jspecify.annotations.NullMarked;
