/** Reads the rows that a test states, and compares them with those that came. */
@NullMarked
package dev.tributary.tools.test.rows;

import org.jspecify.annotations.NullMarked;
