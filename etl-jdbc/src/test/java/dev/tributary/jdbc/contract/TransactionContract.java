package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What a sequence's transaction does on every database. */
abstract class TransactionContract extends SessionContract {
    private static String statement(String attributes, String text) {
        return "<sql connection='db' " + attributes + ">" + text + "</sql>";
    }

    private static String together(String tasks) {
        return "<sequence transaction='db'>" + tasks + "</sequence>";
    }

    private static String insert(int id) {
        return statement("", "insert into stock values (" + id + ", 0)");
    }

    private String work() {
        return insert(3)
                + "<dataflow>" + source("table='stock'", ID_N) + destination("table='copied' create='true'")
                + "</dataflow>"
                + "<dataflow>" + source("table='copied' order-by='id'", ID_N) + "<row-count variable='rows'/>"
                + "<csv-destination path='out/copied.csv' header='false'/></dataflow>"
                + "<foreach-row variable='row'><rows>"
                + "<jdbc-source connection='db'><query>select id from copied where id = 3</query><column name='id' type='int32'/></jdbc-source>"
                + "</rows>"
                + statement("", "update stock set n = :rows where id = :row.id") + "</foreach-row>";
    }

    @Test
    void tasksSeeEarlierWorkAndCommitTogether() {
        sql(STOCK);
        run("<variable name='rows' type='int32'/>"
                        + together(work() + "<on-success><copy-file from='out/copied.csv' to='sent/'/></on-success>"))
                .succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n3,3\n");
        assertThat(project.read("sent/copied.csv")).isEqualTo("1,10\n2,20\n3,0\n");
    }

    @Test
    void aFailureUndoesRowsTablesAndFilesBeforeTheHandler() {
        sql(STOCK);
        run("<variable name='rows' type='int32'/>"
                        + together(work() + "<fail/><on-failure>" + insert(9) + "</on-failure>"))
                .fails("on purpose");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n9,0\n");
        assertThat(project.folder().resolve("out")).doesNotExist();
        sql("create table copied(id int)");
    }

    @Test
    void aFailureThatWasLetPassUndoesAll() {
        sql(STOCK);
        run(together(insert(3) + statement("on-error='continue'", "insert into stock values (1, 0)") + insert(4)))
                .fails();
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aHandledFailureOrAFailedTryUndoesOnlyItsTask() {
        sql(STOCK);
        run("<variable name='tries' type='int32' value='0'/>"
                        + together(insert(3)
                                + "<sequence transaction='db' on-error='handled'>" + insert(4) + insert(1)
                                + "<on-failure>" + insert(5) + "</on-failure></sequence>"
                                + "<sequence retries='2' retry-delay='1ms'>" + insert(6)
                                + "<set variable='tries'>@tries + 1</set><fail when='@tries != 3'/></sequence>"))
                .succeeds();
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n3\n5\n6\n");
    }

    @Test
    void aFlowInATransactionDoesNotReadItsOwnRows() {
        sql("create table t(id int, n int)");
        project.cramped();
        run(together("<dataflow>" + rows("in", ID_N, numbered(1, 200, id -> "1")) + destination("table='t'")
                        + "</dataflow><dataflow>" + source("table='t'", ID_N)
                        + "<lookup connection='db' on='id' columns='m' cache='partial'><query>select id, n as m from t</query></lookup>"
                        + destination("table='t' columns='id, n'") + "</dataflow>"))
                .succeeds();
        assertThat(stored("t", ID_N).lines()).hasSize(400);
    }

    /** Inserts a row through the connection that it is given. */
    public static final class Restock implements TaskScript {
        @Override
        public void run(TaskContext context) throws SQLException {
            Sql.execute(context.connection(), "insert into stock values (3, 30)");
        }
    }

    @Test
    void aScriptACommandAndADimensionJoin() {
        sql(STOCK + "; create table dimension(id int, n int)");
        String work = "<script connection='db' class='" + Restock.class.getName() + "'/>"
                + "<dataflow>" + rows("in", ID_N, "3,1\n")
                + "<sql-command connection='db' must-change='true'>update stock set n = n + :n where id = :id</sql-command></dataflow>"
                + "<dataflow>" + source("table='stock'", ID_N)
                + "<scd connection='db' table='dimension' key='id' type1='n'/></dataflow>"
                + "<dataflow>" + rows("later", ID_N, "1,11\n")
                + "<scd connection='db' table='dimension' key='id' type1='n'/></dataflow>";
        run(together(work + "<fail/>")).fails("on purpose");
        run(together("<sequence on-error='handled'>" + work + "<fail/></sequence>" + insert(4)))
                .succeeds("on purpose");
        assertThat(stored("stock", ID_N) + stored("dimension", ID_N)).isEqualTo("1,10\n2,20\n4,0\n");
        run(together(work)).succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n3,31\n4,0\n");
        assertThat(stored("dimension", ID_N)).isEqualTo("1,11\n2,20\n3,31\n4,0\n");
    }

    @Test
    void aCalledPackageJoins() {
        sql(STOCK);
        project.write("child.xml", "<package standalone='false'>" + connection() + insert(3) + "</package>");
        run(together("<run-package package='child'/><fail/>")).fails("on purpose");
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n");
    }
}
