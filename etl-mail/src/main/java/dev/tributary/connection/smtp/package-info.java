/** Mail servers. */
@NullMarked
package dev.tributary.connection.smtp;

import org.jspecify.annotations.NullMarked;
