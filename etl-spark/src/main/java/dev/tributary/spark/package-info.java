/** Spreads data flows with Apache Spark. */
@NullMarked
package dev.tributary.spark;

import org.jspecify.annotations.NullMarked;
