package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.runtime.Limits;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Running;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** SQL Server ends the whole transaction for many errors. Then the flow must end too, in spite of on-error="redirect". */
@Tag("slow")
abstract class SqlServerAbortContract extends DatabaseContract {
    /** The id that meets the fault. Many rows have been accepted by then, and more follow. */
    static final int STRUCK = 170;

    private static final int ROWS = 200;
    private static final String AFTER_ANY_CHANGE = "create trigger veto on t after insert, update, delete as ";
    private static final String IF_STRUCK = "if exists (select 1 from inserted where id = " + STRUCK
            + " union all select 1 from deleted where id = " + STRUCK + ") ";

    /** Each way to write the table t, and how many rows that has beforehand. */
    enum Writer {
        BULK_COPY(0, "<jdbc-destination %s table='t'/>"),
        /** A reference to itself keeps a table from bulk copy. */
        INSERT(0, "<jdbc-destination %s table='t'/>"),
        UPSERT(ROWS / 2, "<jdbc-destination %s table='t' mode='upsert' key='id'/>"),
        UPDATE(ROWS, "<jdbc-destination %s table='t' mode='update' key='id'/>"),
        DELETE(ROWS, "<jdbc-destination %s table='t' mode='delete' key='id'/>"),
        SQL_COMMAND(ROWS, "<sql-command %s>update t set n = :n where id = :id</sql-command>"),
        SCD(ROWS / 2, "<scd %s table='t' key='id' type1='n'/>");

        private final int rowsBefore;
        private final String element;

        Writer(int rowsBefore, String element) {
            this.rowsBefore = rowsBefore;
            this.element = element.formatted("name='load' connection='db' on-error='redirect'");
        }
    }

    void createTablesFor(Writer writer) {
        sql(STOCK + "; create table t(id int primary key, n int check (n >= 0)"
                + (writer == Writer.INSERT ? ", boss int references t(id))" : ")"));
        load(ID_N, numbered(1, writer.rowsBefore, id -> "0"), "table='t'").succeeds();
        project.with(request ->
                request.limits(new Limits(1 << 20, 2, project.folder().resolve("tmp"), 16, 64)));
    }

    /** A flow in which the table refuses the row with the id {@code refused}, if there is one. */
    String flowOf(Writer writer, int refused) {
        return "<dataflow>" + rows("in", ID_N, numbered(1, ROWS, id -> id == refused ? "-1" : "1")) + writer.element
                + "<csv-destination input='load.error' path='refused.csv' header='false' columns='id'/></dataflow>";
    }

    static String afterOtherWork(String tasks) {
        return "<sequence transaction='db'><sql connection='db'>update stock set n = 11 where id = 1</sql>" + tasks
                + "</sequence>";
    }

    void assertNothingStored(Writer writer) {
        assertThat(stored("t", ID_N)).isEqualTo(numbered(1, writer.rowsBefore, id -> "0"));
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
        assertThat(project.list("")).doesNotContain("refused.csv");
    }

    private void assertEndsTheFlow(Writer writer, String reason) {
        run(flowOf(writer, 0)).fails(reason);
        run(afterOtherWork(flowOf(writer, 0))).fails(reason);
        assertNothingStored(writer);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BULK_COPY")
    void aTriggerThatRollsBackEndsTheFlow(Writer writer) {
        createTablesFor(writer);
        sql(AFTER_ANY_CHANGE + IF_STRUCK + "begin raiserror('Not that one', 16, 1) rollback end");
        assertEndsTheFlow(writer, "Not that one");
    }

    /** No later row of its batch then begins another transaction, so the driver's own rollback would do nothing. */
    @Test
    void soDoesOneOnTheLastRow() {
        createTablesFor(Writer.INSERT);
        sql(AFTER_ANY_CHANGE + IF_STRUCK + "begin raiserror('Not that one', 16, 1) rollback end");
        flow(rows("in", ID_N, numbered(1, STRUCK, id -> "1")) + Writer.INSERT.element + "<discard input='load.error'/>")
                .fails("Not that one", "ended the whole transaction");
        assertNothingStored(Writer.INSERT);
    }

    /** XACT_ABORT is on in a trigger, so an error that is otherwise about one row ends the transaction. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BULK_COPY")
    void aDuplicateKeyInATriggerEndsTheFlow(Writer writer) {
        createTablesFor(writer);
        sql(AFTER_ANY_CHANGE + IF_STRUCK + "insert into stock values (2, 0)");
        assertEndsTheFlow(writer, "Violation of PRIMARY KEY");
    }

    @Test
    void aFailedConversionEndsTheFlow() {
        sql(STOCK);
        flow(rows("in", "id int32; n string", numbered(3, 9, id -> id == 7 ? "x" : "1"))
                        + "<sql-command name='load' connection='db' on-error='redirect'>insert into stock values (:id, cast(:n as int))</sql-command>"
                        + "<discard input='load.error'/>")
                .fails("Conversion failed");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DELETE")
    void underXactAbortARefusalEndsTheFlow(Writer writer) {
        createTablesFor(writer);
        run(afterOtherWork("<sql connection='db'>set xact_abort on</sql>" + flowOf(writer, STRUCK)))
                .fails("CHECK constraint");
        assertNothingStored(writer);
    }

    @ParameterizedTest
    @EnumSource(names = {"UPDATE", "DELETE", "SQL_COMMAND"})
    void aDeadlockEndsTheFlow(Writer writer) throws SQLException {
        createTablesFor(writer);
        try (Connection other = DriverManager.getConnection(url)) {
            Sql.execute(other, "set deadlock_priority high; begin tran; update t set n = 0 where id = " + STRUCK);
            try (Running run = project.start(connection() + afterOtherWork(Gate.task("locked") + flowOf(writer, 0)))) {
                run.at("locked").open("locked");
                Sql.execute(other, "update stock set n = 12 where id = 1; rollback");
                run.result().fails("deadlock");
            }
        }
        assertNothingStored(writer);
    }

    @Test
    void workAfterAHandledFailureIsNotCommittedAlone() {
        createTablesFor(Writer.INSERT);
        sql(AFTER_ANY_CHANGE + IF_STRUCK + "rollback");
        run(afterOtherWork("<sequence on-error='handled'>" + flowOf(Writer.INSERT, 0) + "</sequence>"
                        + "<sql connection='db'>insert into stock values (3, 30)</sql>"))
                .fails();
        assertNothingStored(Writer.INSERT);
    }

    /** The driver gives a batch's results one by one, and an error only to whoever asks for them all. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select id from stock; insert into stock values (1, 11)     | Violation of PRIMARY KEY
            select id from stock; raiserror('Not today', 16, 1)        | Not today
            throw 50001, 'Not today', 1                                | Not today
            begin tran; begin tran; insert into stock values (4, 40)   | has no COMMIT
            """)
    void aScriptThatGoesWrongLateStoresNothing(String rest, String reason) {
        sql(STOCK);
        run("<sql connection='db'>insert into stock values (3, 30); " + rest + "</sql>")
                .fails(reason);
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    /** No error tells of it, and the next statement begins another transaction. */
    @Test
    void aRollbackWithNoErrorIsNoticed() {
        sql(STOCK);
        run(afterOtherWork(
                        "<sql connection='db'>exec sp_executesql N'rollback; insert into stock values (3, 30)'</sql>"))
                .fails();
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    /** A dimension's refusals are no row errors on any database. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SCD")
    void aRefusedRowIsStillRedirected(Writer writer) {
        createTablesFor(writer);
        if (writer == Writer.DELETE) {
            sql("create table line(id int references t(id)); insert into line values (" + STRUCK + ")");
        }
        run(afterOtherWork(flowOf(writer, STRUCK))).succeeds();
        assertThat(project.read("refused.csv")).isEqualTo(STRUCK + "\n");
        assertThat(stored("stock", ID_N)).isEqualTo("1,11\n2,20\n");
        String others = writer == Writer.DELETE ? "" : numbered(1, ROWS, id -> "1");
        String struck = writer.rowsBefore < STRUCK ? "" : STRUCK + ",0\n";
        assertThat(stored("t", ID_N)).isEqualTo(others.isEmpty() ? struck : others.replace(STRUCK + ",1\n", struck));
    }

    /** RAISERROR with no ROLLBACK leaves the row in the table, for the client to take out. */
    @Test
    void aRowThatATriggerOnlyComplainsOfIsRedirected() {
        createTablesFor(Writer.INSERT);
        sql(AFTER_ANY_CHANGE + IF_STRUCK + "raiserror('Not that one', 16, 1)");
        run(flowOf(Writer.INSERT, 0)).succeeds();
        assertThat(project.read("refused.csv")).isEqualTo(STRUCK + "\n");
        assertThat(stored("t", ID_N).lines()).hasSize(ROWS - 1).doesNotContain(STRUCK + ",1");
    }

    @Test
    void aRowThatAnIndexDropsIsARowError() {
        sql(STOCK);
        sql("create unique index once on stock(n) with (ignore_dup_key = on)");
        assertThat(refused(ID_N, "3,30\n5,10\n4,40\n", "table='stock'", "id")).isEqualTo("5\n");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n3,30\n4,40\n");
    }
}
