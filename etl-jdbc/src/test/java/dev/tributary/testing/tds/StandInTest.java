package dev.tributary.testing.tds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tributary.jdbc.dialect.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests on the stand-in prove something only if it can refuse, and has SQL Server's traps. */
@Tag("slow")
class StandInTest {
    private static Connection withTable(StandIn server) throws SQLException {
        Connection connection = DriverManager.getConnection(server.url());
        Sql.execute(connection, "create table t(a int primary key, b varchar(2) not null, seen datetime)");
        connection.setAutoCommit(false);
        Sql.execute(connection, "insert into t values (1, 'x', '2024-01-01T00:00:00.003')");
        return connection;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a FROM t LIMIT 1",
                "SELECT a FROM t ORDER BY a NULLS FIRST",
                "SELECT a FROM t FOR UPDATE",
                "SELECT a, FROM t",
                "SELECT order FROM t",
                "INSERT INTO t (a) OVERRIDING SYSTEM VALUE VALUES (1)",
                "DELETE FROM t RETURNING a",
                "IF 1 = 1 BEGIN SELECT a FROM t LIMIT 1 END",
                "IF 1 = SELECT 1",
                "EXEC sp_tables 'a' 'b'",
                "SAVEPOINT a"
            })
    void theGrammarRefusesWhatIsNotTransactSql(String sql) throws IOException, SQLException {
        assertFailsTheTest(sql, "the grammar");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"SET DATEFIRST 1", "SELECT a::int FROM t", "SELECT * FROM sys.views", "SELECT SOUNDS(b) FROM t"})
    void whatItDoesNotUnderstandFailsTheTest(String sql) throws IOException, SQLException {
        assertFailsTheTest(sql, "does not understand");
    }

    private static void assertFailsTheTest(String sql, String reason) throws IOException, SQLException {
        StandIn server = new StandIn();
        try (Connection connection = withTable(server)) {
            assertThatThrownBy(() -> Sql.execute(connection, sql)).isInstanceOf(SQLException.class);
        }
        assertThatThrownBy(server::close).isInstanceOf(AssertionError.class).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            insert into t values (1, 'y', null)                    | 2627 | 1
            insert into t values (2, null, null)                   | 515  | 1
            insert into t values (2, 'long', null)                 | 8152 | 1
            select * from missing                                  | 208  | 1
            rollback tran missing                                  | 6401 | 1
            select * from (with c as (select 1 a) select a from c) q | 156 | 1
            update t set a = cast(b as int)                        | 245  | 0
            set xact_abort on insert into t values (1, 'y', null)  | 2627 | 0
            set transaction isolation level snapshot select a from t | 3951 | 0
            """)
    void anErrorEndsTheStatementOrTheTransaction(String sql, int number, int left) throws IOException, SQLException {
        try (StandIn server = new StandIn();
                Connection connection = withTable(server)) {
            assertThat(catchThrowableOfType(SQLException.class, () -> Sql.execute(connection, sql))
                            .getErrorCode())
                    .isEqualTo(number);
            assertThat(Sql.texts(connection, "select @@TRANCOUNT, XACT_STATE()"))
                    .containsExactly("" + left);
            Sql.execute(connection, "set transaction isolation level read committed");
            assertThat(Sql.texts(connection, "select a from t")).hasSize(left);
        }
    }

    @Test
    void aDatetimeEqualsItsTextButNoDatetime2() throws IOException, SQLException {
        try (StandIn server = new StandIn();
                Connection connection = withTable(server)) {
            String text = "2024-01-01T00:00:00.003";
            assertThat(Sql.texts(connection, "select a from t where seen = ?", text))
                    .hasSize(1);
            assertThat(Sql.texts(connection, "select a from t where seen = cast('" + text + "' as datetime2)"))
                    .isEmpty();
        }
    }

    @Test
    void theDriversOwnDescriptionLeavesASessionThatRunsNothing() throws IOException, SQLException {
        try (StandIn server = new StandIn();
                Connection connection = withTable(server)) {
            assertThatThrownBy(() ->
                            connection.prepareStatement("select a from missing").getMetaData())
                    .hasMessageContaining("Invalid object name");
            assertThat(Sql.texts(connection, "select a from t")).isEmpty();
        }
    }
}
