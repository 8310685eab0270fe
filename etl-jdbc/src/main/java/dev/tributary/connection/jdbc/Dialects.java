package dev.tributary.connection.jdbc;

/** Picks the dialect of a JDBC URL. */
final class Dialects {
    private Dialects() {}

    static Dialect of(String url) {
        String[] parts = url.split(":", 3);
        return switch (parts.length < 3 ? "" : parts[1]) {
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
            default -> new UnknownDialect();
        };
    }
}
