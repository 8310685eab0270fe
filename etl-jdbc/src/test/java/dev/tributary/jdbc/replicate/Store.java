package dev.tributary.jdbc.replicate;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.tds.StandIn;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;

/** An empty database, which a test sets up and looks at through its driver alone. */
final class Store implements AutoCloseable {
    final Brand brand;
    final String url;

    private final String name = "replica_" + UUID.randomUUID().toString().replace("-", "");
    private final Connection connection;
    private String server;
    private StandIn standIn;

    Store(Brand brand, Path folder) throws SQLException, IOException {
        this.brand = brand;
        url = switch (brand) {
            case H2 -> "jdbc:h2:mem:" + name;
            case SQLITE -> "jdbc:sqlite:" + folder.resolve(name + ".db");
            case SQLSERVER -> {
                standIn = new StandIn();
                yield standIn.url();
            }
            case POSTGRESQL, MARIADB -> {
                server = System.getenv("ETL_TEST_" + brand);
                assumeTrue(server != null);
                onServer("create database " + name + (brand == Brand.MARIADB ? " character set utf8mb4" : ""));
                yield server.replaceFirst("/\\w+\\?", "/" + name + "?");
            }
        };
        connection = connect();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    private void onServer(String sql) throws SQLException {
        try (Connection admin = DriverManager.getConnection(server)) {
            Sql.execute(admin, sql);
        }
    }

    String element(String called) {
        return "<jdbc-connection name='" + called + "' url='" + url.replace("&", "&amp;") + "'/>";
    }

    /** Statements end at a semicolon and a space or a line's end. */
    void run(String statements) throws SQLException {
        for (String sql : statements.strip().split(";\\s+", -1)) {
            Sql.execute(connection, brand.spell(sql));
        }
    }

    void insert(String table, Object... values) throws SQLException {
        String marks = String.join(", ", Collections.nCopies(values.length, "?"));
        try (PreparedStatement insert =
                connection.prepareStatement("insert into " + table + " values (" + marks + ")")) {
            for (int at = 0; at < values.length; at++) {
                boolean asText = values[at] instanceof UUID
                        ? brand != Brand.POSTGRESQL
                        : values[at] instanceof java.time.temporal.Temporal && brand == Brand.SQLITE;
                insert.setObject(at + 1, asText ? values[at].toString() : values[at]);
            }
            insert.executeUpdate();
        }
    }

    /** The rows as the driver spells them, like "1,a; 2,null". */
    String rows(String query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return String.join("; ", Sql.list(statement.executeQuery(query), row -> {
                StringJoiner values = new StringJoiner(",");
                for (int at = 1; at <= row.getMetaData().getColumnCount(); at++) {
                    values.add(row.getString(at));
                }
                return values.toString();
            }));
        }
    }

    String table(String table) throws SQLException {
        return rows("select * from " + table + " order by 1");
    }

    /** The names of its tables in lower case, but for the one that holds state. */
    List<String> tables() throws SQLException {
        return Sql.list(
                        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null),
                        row -> String.valueOf(row.getString("TABLE_TYPE")).matches("(BASE )?TABLE")
                                        && !"INFORMATION_SCHEMA".equals(row.getString("TABLE_SCHEM"))
                                ? row.getString("TABLE_NAME").toLowerCase(Locale.ROOT)
                                : "")
                .stream()
                .filter(table -> !table.isEmpty() && !table.equals("tributary_state"))
                .sorted()
                .toList();
    }

    @Override
    public void close() throws SQLException, IOException {
        connection.close();
        if (standIn != null) {
            standIn.close();
        }
        if (server != null) {
            onServer("drop database " + name + (brand == Brand.POSTGRESQL ? " with (force)" : ""));
        }
    }
}
