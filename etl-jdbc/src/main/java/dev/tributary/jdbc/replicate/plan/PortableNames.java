package dev.tributary.jdbc.replicate.plan;

import dev.tributary.jdbc.dialect.JdbcDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Carries the source's names over, so that one which needs no quotes there needs none in the target. */
record PortableNames(Connection source, JdbcDialect dialect, boolean isSameKind) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_]\\w*");

    boolean folds(String name) throws SQLException {
        return !isSameKind
                && PLAIN.matcher(name).matches()
                && dialect.asIfUnquoted(name, source).equals(name);
    }

    /** Capitals that the source has made itself are no part of a name. */
    String portable(String name) throws SQLException {
        return folds(name) && source.getMetaData().storesUpperCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }
}
