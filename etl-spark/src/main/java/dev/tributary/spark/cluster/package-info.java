/** Spark itself: its settings, its context, its jobs, and a task's share of the memory. */
@NullMarked
package dev.tributary.spark.cluster;

import org.jspecify.annotations.NullMarked;
