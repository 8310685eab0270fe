package dev.tributary.connection.jdbc;

import dev.tributary.plan.Credentials;

/**
 * What makes two connections the same one, whatever their names.
 *
 * @param known false at validation if a variable in it has no value yet
 */
record Address(Location location, Credentials credentials, boolean known) {
    /** Never the URL's options, which may hold a secret. */
    @Override
    public String toString() {
        return location.url().split("[?;]", 2)[0].replaceFirst("(//|thin:).*@", "$1");
    }
}
