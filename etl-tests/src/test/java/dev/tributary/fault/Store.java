package dev.tributary.fault;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** The databases that faults are tried on. */
enum Store {
    H2("jdbc:h2:./out/db"),
    SQLITE("jdbc:sqlite:out/db"),
    ACCESS("jdbc:ucanaccess://out/db"),
    POSTGRESQL(System.getenv("ETL_TEST_POSTGRESQL")),
    MARIADB(System.getenv("ETL_TEST_MARIADB"));

    private final String url;

    Store(String url) {
        this.url = url;
    }

    boolean isServer() {
        return this == POSTGRESQL || this == MARIADB;
    }

    /** The URL of a database with no tables. The test is skipped unless {@code .ci/with-databases} has started its server. */
    String empty() throws SQLException {
        assumeTrue(url != null);
        if (!isServer()) {
            return url;
        }
        String own = "t" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("create schema " + own);
        }
        return this == POSTGRESQL ? url + "&currentSchema=" + own : url.replaceFirst("/\\w+\\?", "/" + own + "?");
    }

    static String connection(String name, String url) {
        return "<jdbc-connection name='" + name + "' url='" + url.replace("&", "&amp;") + "'/>";
    }
}
