/** Hadoop's file systems as Java paths. */
@NullMarked
package dev.tributary.spark.hadoop;

import org.jspecify.annotations.NullMarked;
