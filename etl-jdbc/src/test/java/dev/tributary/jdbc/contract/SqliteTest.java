package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SqliteTest extends DatabaseContract {
    @Override
    String emptyDatabase() {
        return "jdbc:sqlite:data/db.sqlite";
    }

    /** Only with a write-ahead log can another program write while it is read. */
    @Override
    boolean allowSnapshots() {
        url += "?journal_mode=WAL";
        return true;
    }

    @Override
    String temporaryTable() {
        return "create temp table scratch(id int)";
    }

    @Override
    String identity() {
        return "integer primary key autoincrement";
    }

    @Test
    void affinityChangesNoValue() {
        sql("create table t(id int, amount decimal(20,2), code string, loose)");
        String columns = "id int32; amount decimal(20,2); code string; loose string";
        assertThat(refused(
                        columns,
                        "1,123456789012345678.91,a,a\n2,1,007,a\n3,1.10,7,007\n",
                        "table='t'",
                        "id, error_column"))
                .isEqualTo("1,amount\n2,code\n");
        assertThat(stored("t", columns)).isEqualTo("3,1.10,7,007\n");
    }

    @Test
    void replaceDoesNotWipeWhatATriggerOrAViewWrote() {
        sql(STOCK
                + "; create table sale(id int, n int); create table other(id int, n int); create view shelf as select * from stock"
                + "; create trigger restock after insert on sale begin insert into stock values (new.id, 0); end"
                + "; create trigger shelve instead of insert on shelf begin insert into stock values (new.id, 0); end");
        String in = rows("in", ID_N, "7,70\n");
        String replace = destination("input='in' table='stock' mode='replace'");

        for (String earlier : List.of(
                destination("table='sale'"),
                destination("table='shelf'"),
                "<sql-command connection='db'>insert into sale values (:id, :n)</sql-command>")) {
            flow(in + earlier + replace).fails("through a trigger or a view");
        }

        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
        flow(in + destination("table='other'") + replace).succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("7,70\n");
    }

    @Test
    void aTriggerIsOneStatement() {
        sql(
                STOCK
                        + "; create trigger guard before insert on stock begin select case when new.n = 13 then raise(abort, 'unlucky') end; end; delete from stock");
        assertThat(refused(ID_N, "1,13\n2,14\n", "table='stock'", "error_message"))
                .contains("unlucky")
                .hasLineCount(1);
    }

    @Test
    void replaceDoesNotCascadeFromATableWithoutAPrimaryKey() {
        sql(
                "create table Parent(id int unique, n int); create table child(id int references PARENT(id) on delete cascade, n int);"
                        + "insert into parent values (1, 1); insert into child values (1, 2)");
        load(ID_N, "1,5\n", "table='parent' mode='replace'")
                .fails("would also delete or change the rows of table child");
        assertThat(stored("child", ID_N)).isEqualTo("1,2\n");
    }

    @Test
    void aDecimalParameterIsANumberBesideAnExpression() {
        sql(STOCK);
        project.runPackage("<parameter name='least' type='decimal(10,2)' default='30.07'/>"
                        + "<parameter name='most' type='decimal(5,0)' default='35'/>" + connection()
                        + "<dataflow><jdbc-source connection='db'><query>select id from stock where n * 2 > :least and :most > n + 0</query>"
                        + declare("id int32")
                        + "</jdbc-source><csv-destination path='out.csv' header='false'/></dataflow>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("2\n");
    }

    @Test
    void aKeyThatIsSpeltAnotherWayIsNotTakenForANewOne() {
        sql("create table t(at datetime primary key, n int); insert into t values ('2024-01-31T13:05:00', 1)");
        String columns = "at timestamp; n int32";
        load(columns, "2024-01-31 13:05:00,2\n", "table='t' mode='upsert' key='at'")
                .fails("2024-01-31T13:05:00");
        flow(source("table='t'", columns) + destination("table='t' mode='replace'"))
                .succeeds();
        load(columns, "2024-01-31 13:05:00,2\n", "table='t' mode='upsert' key='at'")
                .succeeds();
        assertThat(stored("t", columns)).isEqualTo("2024-01-31 13:05:00,2\n");
    }

    @Test
    void keysThatWeWroteAreFoundAgain() {
        String columns = "d date; t time; s timestamp; z timestamptz; u uuid; w decimal(20,2); n int32";
        String key =
                "2024-01-31,13:05:00,2024-01-31 00:00:00.5,2024-01-31 13:05:00+02:00,0f8fad5b-d9cb-469f-a165-70867728950e,12.50,";
        String upsert = "table='t' create='true' mode='upsert' key='d, t, s, z, u, w'";
        load(columns, key + "1\n", upsert).succeeds();
        load(columns, key + "2\n", upsert).succeeds();
        assertThat(stored("t", "n int32")).isEqualTo("2\n");
    }

    @Test
    void aNumberKeptAsTextIsFoundByKey() {
        sql("create table loose(id, n int); insert into loose values (1, 10), ('2', 20)");
        flow(rows("in", "id int32", "2\n")
                        + "<lookup connection='db' cache='partial' on='id'><query>select * from loose</query>"
                        + declare(ID_N)
                        + "</lookup><csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("2,20\n");
        flow(rows("in", ID_N, "2,20\n") + "<scd connection='db' table='loose' key='id' type1='n'/>")
                .succeeds();
        assertThat(stored("loose", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aRowThatTheTableIgnoresIsRefused() {
        sql("create table t(id int primary key on conflict ignore, n int)");
        assertThat(refused(ID_N, "1,1\n1,2\n2,3\n", "table='t'", "n")).isEqualTo("2\n");
        assertThat(stored("t", ID_N)).isEqualTo("1,1\n2,3\n");
    }

    @Test
    void aDeferredKeyFailsBeforeAnythingCommits() {
        sql(STOCK + "; create table t(id int references stock deferrable initially deferred, n int)");
        String plain = url;
        url += "?foreign_keys=false";
        load(ID_N, "8,1\n", "table='t'").succeeds();
        url = plain;
        load(ID_N, "1,1\n", "table='t'").succeeds();
        run("<jdbc-connection name='first' url='jdbc:h2:./first'/><dataflow>" + rows("in", ID_N, "9,1\n")
                        + "<jdbc-destination connection='first' table='t' create='true'/>"
                        + destination("input='in' table='t'") + "</dataflow>")
                .fails("refer to no row of stock");
        url = "jdbc:h2:./first";
        flow(source("table='t'", ID_N) + "<discard/>").fails("there is no table");
    }

    @Test
    void aWideValueComparesAsANumber() {
        sql("create table t(a decimal(10,2), b decimal_text(20,2)); insert into t values (9, '1.50')");
        String query =
                "<variable name='v' type='decimal(20,2)' value='%s'/><dataflow><jdbc-source connection='db'><query>select a from t where a + 0 > :v and b = :v</query></jdbc-source><csv-destination path='out.csv' header='false'/></dataflow>";
        run(query.formatted("1.50")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("9.00\n");
        run(query.formatted("123456789012345678.91")).fails("more than the 15 digits");
    }

    @Test
    void aSumOfDecimalsHasNoBinaryNoise() {
        sql("create table t(a decimal(10,2)); insert into t values (0.1), (0.2)");
        flow("<jdbc-source connection='db'><query>select sum(a) s from t</query>" + declare("s decimal(10,2)")
                        + "</jdbc-source><csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("0.30\n");
        run("<variable name='v' type='decimal(10,2)'/><sql connection='db' into='v'>select sum(a) from t</sql>")
                .succeeds();
    }

    @Test
    void aRefusalThatRollsAllBackEndsTheFlow() {
        sql("create table t(id int primary key on conflict rollback, n int)");
        project.cramped();
        flow(rows("in", ID_N, numbered(1, 50, id -> "1") + "7,7\n51,1\n")
                        + destination("name='load' table='t' on-error='redirect'") + "<discard input='load.error'/>")
                .fails("UNIQUE constraint failed", "ended the whole transaction");
        assertThat(stored("t", ID_N)).isEmpty();
    }

    @Test
    void rowsThatAreReturnedAreCounted() {
        sql(STOCK);
        run("<sql connection='db'>insert into stock values (3, 3), (4, 4) returning id</sql>")
                .succeeds("2 rows changed");
        assertThat(refusedByCommand("update stock set n = :n where id = :id returning id"))
                .isEqualTo("9\n");
        assertThat(stored("stock", ID_N)).isEqualTo("1,11\n2,22\n3,3\n4,4\n");
    }

    private String refusedByCommand(String statement) {
        flow(rows("in", ID_N, "1,11\n9,99\n2,22\n")
                        + "<sql-command name='c' connection='db' must-change='true' on-error='redirect'>" + statement
                        + "</sql-command><csv-destination input='c.error' path='refused.csv' header='false' columns='id'/>")
                .succeeds();
        return project.read("refused.csv");
    }
}
