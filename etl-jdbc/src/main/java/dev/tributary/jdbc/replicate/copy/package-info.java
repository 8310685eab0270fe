/** One run of a replication: from one snapshot of the source into one transaction of the target. */
@NullMarked
package dev.tributary.jdbc.replicate.copy;

import org.jspecify.annotations.NullMarked;
