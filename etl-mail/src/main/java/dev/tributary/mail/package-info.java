/** Mail, through SMTP. */
@NullMarked
package dev.tributary.mail;

import org.jspecify.annotations.NullMarked;
