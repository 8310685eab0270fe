/** Hadoop's file systems as a storage. */
@NullMarked
package dev.tributary.spark.hadoop;

import org.jspecify.annotations.NullMarked;
