/** The task that copies many tables from one database to another. */
@NullMarked
package dev.tributary.jdbc.replicate;

import org.jspecify.annotations.NullMarked;
