/** The dialect of MariaDB and MySQL. */
@NullMarked
package dev.tributary.jdbc.dialect.mariadb;

import org.jspecify.annotations.NullMarked;
