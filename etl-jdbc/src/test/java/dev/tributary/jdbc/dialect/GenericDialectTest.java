package dev.tributary.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Type;
import dev.tributary.jdbc.connection.Dialects;
import dev.tributary.testing.Derby;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Databases that lack some of the standard's types, taken for ones that we do not know. */
class GenericDialectTest {
    private static List<String> created(String url) throws SQLException {
        JdbcDialect unknown = Dialects.of("jdbc:other:", List.of());
        try (Connection connection = DriverManager.getConnection(url)) {
            unknown.prepare(connection);
            List<String> types = Stream.of(
                            Type.BOOLEAN,
                            Type.FLOAT64,
                            Type.decimal(38, 10),
                            Type.string(50_000),
                            Type.BINARY,
                            Type.TIME,
                            Type.TIMESTAMP,
                            Type.TIMESTAMPTZ)
                    .map(type -> unknown.ddlOf(type, false))
                    .toList();
            for (String type : types) {
                Sql.execute(connection, "CREATE TABLE t(c " + type + ")");
                Sql.execute(connection, "DROP TABLE t");
            }
            return types;
        }
    }

    @Test
    void newColumnsHaveTheTypesThatTheDriverLists() throws SQLException {
        assertThat(created(Derby.emptyDatabase()))
                .containsExactly(
                        "BOOLEAN",
                        "DOUBLE",
                        "DECIMAL(31,10)",
                        "VARCHAR(32672)",
                        "BLOB",
                        "TIME",
                        "TIMESTAMP",
                        "VARCHAR(40)");
        assertThat(created("jdbc:duckdb:")).contains("TIME", "DECIMAL(38,10)");
        assertThat(created("jdbc:hsqldb:mem:unknown")).contains("TIME(7)", "TIMESTAMP(7) WITH TIME ZONE");
    }
}
