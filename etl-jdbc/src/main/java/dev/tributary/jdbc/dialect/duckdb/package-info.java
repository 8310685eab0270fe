/** The dialect of DuckDB. */
@NullMarked
package dev.tributary.jdbc.dialect.duckdb;

import org.jspecify.annotations.NullMarked;
