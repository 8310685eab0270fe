/** The dialect of Snowflake. */
@NullMarked
package dev.tributary.jdbc.dialect.snowflake;

import org.jspecify.annotations.NullMarked;
