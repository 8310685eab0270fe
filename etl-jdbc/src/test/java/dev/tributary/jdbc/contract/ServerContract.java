package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Running;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a database on a server must do besides. {@code .ci/with-databases} starts the servers. */
@Tag("slow")
abstract class ServerContract extends DatabaseContract {
    /** The name of the schema or database that a test has to itself. */
    final String own = "t" + UUID.randomUUID().toString().replace("-", "");

    /** A statement that returns only after an hour. */
    abstract String sleep();

    /** A query with a row for each statement that is running, and its text as {@code sql_text}. */
    abstract String activity();

    /** Makes the server drop the connection that inserts id 2 into stock2(id, n). */
    abstract void dropConnectionOnSecondRow();

    static void execute(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.execute(connection, sql);
        }
    }

    @Test
    void aLostConnectionIsNeverARowError() {
        sql("create table stock2(id int, n int)");
        dropConnectionOnSecondRow();
        flow(rows("in", ID_N, "1,1\n2,2\n3,3\n") + destination("name='load' table='stock2' on-error='redirect'")
                        + "<csv-destination input='load.error' path='refused.csv'/>")
                .fails("was lost");
        assertThat(project.list("")).doesNotContain("refused.csv");
        assertThat(stored("stock2", ID_N)).isEmpty();
    }

    @Test
    void aWrongPasswordIsNotShown() {
        url = url.replaceFirst("password=\\w+", "password=open%20sesame");
        assertThat(run("<sql connection='db'>select 1</sql>")
                        .fails("cannot connect to jdbc:")
                        .log())
                .doesNotContain("sesame");
    }

    @Test
    void whatIsFinerThanAColumnIsRefused() {
        sql("create table t(id int, seen timestamp(3) null, ratio float(24), n smallint)");
        String lines =
                "1,2024-01-01 00:00:00.0005,1,1\n2,,0.123456789,1\n3,,1,40000\n4,2024-01-01 00:00:00.005,0.1,1\n";
        String columns = "id int32; seen timestamp; ratio float64; n int32";
        assertThat(refused(columns, lines, "table='t'", "id, error_column")).isEqualTo("1,seen\n2,ratio\n3,n\n");
        assertThat(stored("t", columns)).isEqualTo("4,2024-01-01 00:00:00.005,0.1,1\n");
    }

    @Test
    void anInterruptEndsAStatement() throws SQLException {
        String sleep = sleep() + " as " + own;
        try (Connection watcher = DriverManager.getConnection(url);
                Running run = project.start(connection() + "<sql connection='db'>" + sleep + "</sql>")) {
            run.until(
                            "the statement runs",
                            () -> Sql.hasRows(
                                    watcher, "select 1 from (" + activity() + ") a where sql_text = '" + sleep + "'"))
                    .cancel()
                    .result()
                    .fails("cancelled");
        }
    }

    @Test
    void aQueryCannotChangeDataThroughAFunction() {
        sql(STOCK);
        run("<sql connection='db' split='none'>create function purge_stock() returns int "
                        + (url.contains("postgresql")
                                ? "language sql as 'delete from stock; select 1'"
                                : "begin delete from stock; return 1; end")
                        + "</sql>")
                .succeeds();
        assertThat(flow("<jdbc-source connection='db'><query>select purge_stock() a</query></jdbc-source><discard/>")
                        .fails()
                        .log())
                .containsPattern("(?i)read.only transaction");
        run("<sequence transaction='db'><dataflow>" + source("table='stock'", ID_N) + "<discard/>"
                        + "<jdbc-source connection='db'><query>select purge_stock() a</query></jdbc-source><discard/></dataflow></sequence>")
                .succeeds();
        assertThat(stored("stock", ID_N)).isEmpty();
    }

    @Test
    void aScriptWhoseOnlyStatementCommittedIsNotRepeated() {
        sql(STOCK + "; create table t(id int)");
        run("<sql connection='db' split='none'>create procedure put() "
                        + (url.contains("postgresql") ? "language plpgsql as $$ %s $$" : "%s")
                                .formatted(
                                        "begin insert into t values (7); commit; insert into stock values (1, 1); end")
                        + "</sql>")
                .succeeds();
        run("<sql connection='db' auto-commit='true' retries='2' retry-delay='1ms'>call put()</sql>")
                .fails("stay changed");
        assertThat(stored("t", "id int32")).isEqualTo("7\n");
    }
}
