/** The connector for databases, through JDBC. */
@NullMarked
package dev.tributary.jdbc;

import org.jspecify.annotations.NullMarked;
