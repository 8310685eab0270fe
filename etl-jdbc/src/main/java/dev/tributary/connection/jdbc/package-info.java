/** Databases: connections and their transactions, dialects, SQL with bound values, and values in and out. */
@NullMarked
package dev.tributary.connection.jdbc;

import org.jspecify.annotations.NullMarked;
