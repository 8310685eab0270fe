package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Result;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What we must do on SQL Server, in scenarios that the stand-in and a real server can both play. */
abstract class SqlServerContract extends SqlServerAbortContract {
    static final String OUT = "<csv-destination path='out.csv' header='false'/>";

    /** Those that this test has created. The first is the connection's. */
    final List<String> databases = new ArrayList<>();

    /** The URL of a login that may create databases. */
    abstract String server();

    @Override
    String emptyDatabase() throws SQLException {
        String name = "etl_test_" + UUID.randomUUID().toString().replace("-", "");
        ServerContract.execute(server(), "create database " + name + " collate SQL_Latin1_General_CP1_CI_AS");
        databases.add(name);
        return server() + ";databaseName=" + name;
    }

    @Override
    String identity() {
        return "int identity primary key";
    }

    @Override
    boolean allowSnapshots() {
        run("<sql connection='db' auto-commit='true'>alter database " + databases.get(0)
                        + " set allow_snapshot_isolation on</sql>")
                .succeeds();
        return true;
    }

    @Override
    String temporaryTable() {
        return "create table #scratch(id int)";
    }

    @Override
    String temporaryName() {
        return "#scratch";
    }

    static String query(String sql) {
        return "<jdbc-source connection='db'><query>" + sql + "</query></jdbc-source>";
    }

    /** It is cut only at GO. */
    @Test
    @Override
    void aScriptIsOneTransaction() {
        sql(STOCK);
        run("<sql connection='db'>insert into stock values (3, 30)\nGO\ninsert into stock values (1, 11)</sql>")
                .fails("statement 2, on line 3");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s..stock", "%s.dbo.stock", "[%s].[DBO].[Stock]", "%s.sales.stock"})
    void aNameMayHaveAnotherDatabase(String form) throws SQLException {
        ServerContract.execute(emptyDatabase(), "create schema sales");
        sql(STOCK);
        String table = form.formatted(databases.get(1));
        load(ID_N, "7,70\n", "table='" + table + "' create='true' key='id'").succeeds();
        load(ID_N, "7,71\n8,80\n", "table='" + table + "' mode='upsert' key='id'")
                .succeeds();
        assertThat(refused(ID_N, "8,81\n9,90\n", "table='" + table + "'", "id")).isEqualTo("8\n");
        assertThat(stored(table, ID_N)).isEqualTo("7,71\n8,80\n9,90\n");
        load(ID_N, "6,60\n", "table='" + table + "' mode='replace'").succeeds();
        flow(query("select * from " + table.replace("DBO", "dbo").replace("Stock", "stock")) + OUT)
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("6,60\n");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "with big as (select id, n from stock where n > :least) select id, n from big",
                ";with big as (select id, n from stock where n > 10) select id, n from big;",
                "select id, n from stock where n > :least order by id",
                "select id, n from stock where n > 10 -- and no more"
            })
    void aQueryMayBeginWithWithOrEndInOrderBy(String sql) {
        sql(STOCK);
        String least = "<parameter name='least' type='int32' default='10'/>";
        run(least + "<dataflow>" + query(sql) + OUT + "</dataflow>").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("2,20\n");
        for (String cache : List.of("full", "partial")) {
            run(least + "<dataflow>" + rows("in", "id int32", "1\n2\n")
                            + "<lookup connection='db' on='id' columns='n' no-match='ignore' cache='" + cache
                            + "'><query>" + sql + "</query></lookup>" + OUT + "</dataflow>")
                    .succeeds();
            assertThat(project.read("out.csv")).isEqualTo("1,\n2,20\n");
        }
    }

    /** A session that is left in FMTONLY takes every statement and runs none. */
    @Test
    void aQueryThatCannotBeDescribedLeavesItsSessionWorking() {
        sql(STOCK);
        run("<dataflow on-error='handled'>" + query("select id from missing") + "<discard/></dataflow>"
                        + "<sql connection='db'>insert into stock values (3, 30)</sql>")
                .succeeds("Invalid object name");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n3,30\n");
    }

    /** As a datetime2, a stored .003 is .0033333. */
    @Test
    void aDatetimeEqualsTheValueThatWasRead() {
        String columns = "seen timestamp; n int32";
        sql("create table t(seen datetime primary key, n int)");
        load(columns, "2024-03-10 02:30:00.003,1\n", "table='t'").succeeds();
        load(columns, "2024-03-10 02:30:00.003,2\n2024-03-10 02:30:00.007,3\n", "table='t' mode='upsert' key='seen'")
                .succeeds();
        flow(source("table='t'", columns)
                        + "<sql-command connection='db' must-change='true'>update t set n = n + 10 where seen = :seen</sql-command>")
                .succeeds();
        flow(source("table='t' order-by='seen'", "seen timestamp")
                        + "<lookup connection='db' table='t' cache='partial' on='seen' columns='n'/>" + OUT)
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("2024-03-10 02:30:00.003,12\n2024-03-10 02:30:00.007,13\n");

        run("<variable name='mark' type='timestamp'/><sql connection='db' into='mark'>select seen from t where n = 12</sql>"
                        + "<dataflow>" + query("select n from t where seen > :mark") + OUT + "</dataflow>"
                        + "<sql connection='db'>delete from t where seen = :mark</sql>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("13\n");
        assertThat(stored("t", "n int32")).isEqualTo("13\n");
    }

    @Test
    void aDimensionClosesAVersionThatBeganAtADatetime() {
        sql("create table t(id int, n int, since datetime, until datetime)");
        for (String line : List.of("1,1,2024-01-01 00:00:00.003\n", "1,2,2024-01-02 00:00:00.007\n")) {
            flow(rows("in", ID_N + "; seen timestamp", line)
                            + "<scd connection='db' table='t' key='id' type2='n' at='seen' valid-from='since' valid-to='until'/>")
                    .succeeds();
        }
        assertThat(stored("t", "n int32; until timestamp")).isEqualTo("1,2024-01-02 00:00:00.007\n2,\n");
    }

    @Test
    void whatAColumnCannotHoldIsRefused() {
        sql("create table t(id int, seen datetime, ratio real, n tinyint, price money, code varchar(9))");
        String columns = "id int32; seen timestamp; ratio float64; n int32; price decimal(19,5); code string";
        String good = "6,2024-01-01 00:00:00.997,0.1,255,-1234567.89010,€é\n";
        String lines = "1,2024-01-01 00:00:00.005,,,,\n2,,0.123456789,,,\n3,,,256,,\n4,,,,0.00001,\n5,,,,,東\n" + good;
        assertThat(refused(columns, lines, "table='t'", "id, error_column"))
                .isEqualTo("1,seen\n2,ratio\n3,n\n4,price\n5,code\n");
        assertThat(stored("t", columns)).isEqualTo(good);
    }

    /** Sent as a varchar, 東 would become ?, and find that row. */
    @Test
    void aKeyOutsideTheCodePageMatchesNoVarchar() {
        sql("create table t(code varchar(9) primary key, n int); insert into t values ('?', 1), (N'é', 2)");
        flow(rows("in", "code string", "東\né\n")
                        + "<sql-command connection='db'>update t set n = n + 10 where code = :code</sql-command>")
                .succeeds();
        assertThat(stored("t", "code string; n int32")).isEqualTo("?,1\né,12\n");
    }

    /** In code page 1252 the euro comes before é, and in Unicode after it. */
    @Test
    void aBinaryCollationOnVarcharStillGivesOurOrder() {
        sql("create table t(code varchar(9) collate Latin1_General_100_BIN2 primary key)");
        load("code string", "€\né\nz\nŠ\nZ\n", "table='t'").succeeds();
        assertThat(stored("t", "code string")).isEqualTo("Z\nz\né\nŠ\n€\n");
    }

    @Test
    void aTemporaryTableLastsAsLongAsASequencesTransaction() {
        String work = "<sql connection='db'>create table #work(id int); insert into #work values (1)</sql>";
        String use = "<sql connection='db'>insert into #work values (2)</sql>";

        run("<sequence transaction='db'>" + work + use + "</sequence>" + work).succeeds();
    }

    /** A statement takes 2,100 parameters at most, and T-SQL cannot compare two lists of values. */
    @Test
    void aLookupAsksForManyKeysOfTwoColumns() {
        String lines = numbered(1, 1500, id -> String.valueOf(-id));
        load(ID_N, lines, "table='t' create='true' key='id, n'").succeeds();
        Result result = flow(rows("in", ID_N, lines)
                        + "<lookup connection='db' table='t' cache='partial' on='id, n' columns='n as m'/><select columns='id, m'/>"
                        + OUT)
                .succeeds();
        assertThat(result.log()).doesNotContain("refused");
        assertThat(project.read("out.csv")).isEqualTo(lines);
    }

    @Test
    void aDimensionIsCreatedAndKept() {
        for (String lines : List.of("a,1,1,2024-01-01\nb,1,1,2024-01-01\n", "a,2,2,2024-02-01\n")) {
            flow(rows("in", "code string(9); n int32; m int32; seen date", lines)
                            + "<scd connection='db' table='t' create='true' key='code' type1='m' type2='n' at='seen' surrogate-key='id' valid-from='since' valid-to='until' current='live'/>")
                    .succeeds();
        }
        assertThat(stored("t", "id int32; code string; n int32; m int32; until date; live boolean"))
                .isEqualTo("1,a,1,2,2024-02-01,false\n2,b,1,1,,true\n3,a,2,2,,true\n");
    }

    /** A trigger's counts reach the driver before that of the statement. */
    @Test
    void theRowsThatATriggerWritesAreNoMatch() {
        sql(STOCK + "; create table audit(n int)");
        sql("create trigger note on stock after update as insert into audit select count(*) from inserted");
        load(ID_N, "1,11\n3,30\n", "table='stock' mode='upsert' key='id'").succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("1,11\n2,20\n3,30\n");
        flow(rows("in", ID_N, "9,90\n")
                        + "<sql-command connection='db' must-change='true'>update stock set n = :n where id = :id</sql-command>")
                .fails("changed no row");
    }

    @Test
    void aSourceInADatabaseWithoutSnapshotsIsToldToReadApart() throws SQLException {
        ServerContract.execute(emptyDatabase(), STOCK);
        sql(STOCK);
        allowSnapshots();
        String both = source("table='stock'", ID_N) + "<discard/>"
                + source("table='" + databases.get(1) + "..stock' %s", ID_N) + OUT;
        flow(both.formatted("")).fails("snapshot=\"false\"");
        flow(both.formatted("snapshot='false'")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void whatAScriptSetsEndsWithIt() {
        sql(STOCK);
        run("<sql connection='db'>select 1 set rowcount 1 set nocount on use master</sql>" + "<dataflow>"
                        + source("table='stock' order-by='id'", ID_N) + OUT + "</dataflow>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aTableIsReadInRangesOfItsKey() {
        String lines = numbered(1, 300, id -> "1");
        load(ID_N, lines, "table='t' create='true' key='id'").succeeds();
        project.with(request -> request.engine("splits").properties(Map.of("split.bytes", "2000")));
        flow(source("table='t'", ID_N) + OUT).succeeds("splits");
        assertThat(project.read("out.csv")).isEqualTo(lines);
    }

    @Test
    void aTimeoutEndsAStatementAndUndoesItsScript() {
        sql(STOCK);
        run("<sql connection='db' timeout='500ms'>delete from stock; waitfor delay '01:00'</sql>")
                .fails("500");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aBatchThatCommittedIsNotRepeated() {
        sql(STOCK + "; create table t(id int)");
        String task =
                "<sql connection='db' split='none' retries='2' retry-delay='1ms' %s>insert into t values (7); %s insert into stock values (1, 1)</sql>";
        run(task.formatted("auto-commit='true'", "")).fails("stay changed");
        run(task.formatted("", "commit;")).fails("stay changed");
        assertThat(stored("t", "id int32")).isEqualTo("7\n7\n");
    }
}
