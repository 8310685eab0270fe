package dev.tributary.jdbc.connection;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.dialect.Dialect;
import dev.tributary.jdbc.dialect.GenericDialect;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.access.AccessDialect;
import dev.tributary.jdbc.dialect.derby.DerbyDialect;
import dev.tributary.jdbc.dialect.duckdb.DuckDbDialect;
import dev.tributary.jdbc.dialect.h2.H2Dialect;
import dev.tributary.jdbc.dialect.mariadb.MariaDbDialect;
import dev.tributary.jdbc.dialect.oracle.OracleDialect;
import dev.tributary.jdbc.dialect.postgresql.PostgresDialect;
import dev.tributary.jdbc.dialect.snowflake.SnowflakeDialect;
import dev.tributary.jdbc.dialect.sqlite.SqliteDialect;
import dev.tributary.jdbc.dialect.sqlserver.SqlServerDialect;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks the dialect of a JDBC URL. */
public final class Dialects {
    private static final List<String> WELL_KNOWN =
            List.of("postgresql mariadb mysql sqlite sqlserver ucanaccess duckdb derby oracle snowflake".split(" "));

    private Dialects() {}

    /** {@code added} are those of extensions. */
    public static JdbcDialect of(String url, List<Dialect> added) {
        String[] parts = url.split(":", 3);
        String name = parts.length < 3 ? "" : parts[1];
        JdbcDialect own = builtIn(name);
        List<Dialect> stated =
                added.stream().filter(one -> one.name().equals(name)).toList();
        if (stated.size() > (own == null ? 1 : 0)) {
            throw new Mistake("jdbc:" + name + ": has several dialects. Remove the extension with "
                    + stated.get(0).getClass().getName() + ".");
        }
        if (own != null) {
            return own;
        }
        JdbcDialect generic =
                new GenericDialect(stated.isEmpty() ? didYouMean(parts[Math.min(1, parts.length - 1)]) : "");
        stated.forEach(dialect -> dialect.describe(generic));
        return generic;
    }

    private static @Nullable JdbcDialect builtIn(String name) {
        return switch (name) {
            case "h2" -> new H2Dialect();
            case "postgresql" -> new PostgresDialect();
            case "mariadb" -> new MariaDbDialect(false);
            case "mysql" -> new MariaDbDialect(true);
            case "sqlite" -> new SqliteDialect();
            case "sqlserver" -> new SqlServerDialect();
            case "ucanaccess" -> new AccessDialect();
            case "duckdb" -> new DuckDbDialect();
            case "derby" -> new DerbyDialect();
            case "oracle" -> new OracleDialect();
            case "snowflake" -> new SnowflakeDialect();
            default -> null;
        };
    }

    private static String didYouMean(String written) {
        Optional<String> meant = switch (written.toLowerCase(Locale.ROOT)) {
            case "postgres", "pg", "pgsql", "psql" -> Optional.of("postgresql");
            case "mssql" -> Optional.of("sqlserver");
            case "access" -> Optional.of("ucanaccess");
            default -> Wording.nearest(written.toLowerCase(Locale.ROOT), WELL_KNOWN);
        };
        return meant.map(name -> " Did you mean jdbc:" + name + ":?").orElse("");
    }
}
