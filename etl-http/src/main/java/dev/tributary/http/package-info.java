/** Requests over HTTP: signing in, waiting when told to, trying again, and following pages. */
@NullMarked
package dev.tributary.http;

import org.jspecify.annotations.NullMarked;
