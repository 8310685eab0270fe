/** The dialect of SQL Server. */
@NullMarked
package dev.tributary.jdbc.dialect.sqlserver;

import org.jspecify.annotations.NullMarked;
