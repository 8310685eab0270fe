/** Drivers and connections, which are lent, watched for an interrupt, and committed in one place. */
@NullMarked
package dev.tributary.jdbc.pool;

import org.jspecify.annotations.NullMarked;
