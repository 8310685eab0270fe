/** Requests over HTTP, and the OAuth tokens that services and mail servers want. */
@NullMarked
package dev.tributary.connection.http;

import org.jspecify.annotations.NullMarked;
