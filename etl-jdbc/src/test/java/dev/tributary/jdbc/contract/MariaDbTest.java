package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfEnvironmentVariable(named = "ETL_TEST_MARIADB", matches = ".+")
class MariaDbTest extends ServerContract {
    /** Its names have only the Basic Multilingual Plane. */
    @Override
    List<String> awkwardNames() {
        return super.awkwardNames().stream()
                .map(name -> name.replace(" 😀", ""))
                .toList();
    }

    @Override
    String emptyDatabase() throws SQLException {
        String server = System.getenv("ETL_TEST_MARIADB");
        execute(server, "create database " + own + " character set utf8mb4");
        return server.replaceFirst("/\\w+\\?", "/" + own + "?");
    }

    @Override
    String identity() {
        return "int auto_increment primary key";
    }

    @Override
    boolean allowSnapshots() {
        return true;
    }

    @Override
    String temporaryTable() {
        return "create temporary table scratch(id int)";
    }

    @Override
    String sleep() {
        return "select sleep(3600)";
    }

    @Override
    String activity() {
        return "select info as sql_text from information_schema.processlist";
    }

    @Override
    void dropConnectionOnSecondRow() {
        run("<sql connection='db' split='none'>create trigger cut before insert on stock2 for each row if new.id = 2 then kill connection_id(); end if</sql>")
                .succeeds();
    }

    @Test
    void aTableThatCannotRollBackIsRefused() {
        sql("create table t(id int, n int) engine=MyISAM");
        load(ID_N, "1,1\n", "table='t'").fails("cannot roll back");
    }

    @Test
    void itsOwnTypesKeepTheirValues() {
        sql(
                "create table t(id tinyint(1), big bigint unsigned, y year, b bit(9), f float, d double(5,2), w varchar(3) character set latin1)");
        String columns = "id int32; big decimal(20,0); y int32; b int64; f float64; d float64; w string";
        String good = "7,18446744073709551615,2024,300,1234.567,1.25,é\n";
        assertThat(refused(
                        columns,
                        good + "2,1,2024,1,1,1.255,a\n3,1,2024,1,1,1,😀\n4,-1,2024,1,1,1,a\n5,1,24,1,1,1,a\n",
                        "table='t'",
                        "id, error_column"))
                .isEqualTo("2,d\n3,w\n4,big\n5,y\n");
        assertThat(stored("t", columns)).isEqualTo(good);
    }

    @Test
    void floatsAndFractionsOfASecondGoWhereTheyFit() {
        sql(
                "create table t(id int, d double, f float, at datetime(3), span time(6), whole datetime, rounded double(5,0))");
        String columns = "id int32; d float64; f float64; at timestamp; span time; whole timestamp; rounded float64";
        String good = "1,0.1,0.1,2024-03-10 02:30:00.05,00:00:00.000001,,\n";
        String bad = "2,,,2024-03-10 02:30:00.0005,,,\n3,,,,,2024-03-10 02:30:00.5,\n4,,,,,,0.5\n";
        assertThat(refused(columns, good + bad, "table='t'", "id, error_column"))
                .isEqualTo("2,at\n3,whole\n4,rounded\n");
        assertThat(stored("t", columns)).isEqualTo(good);
    }

    @Test
    void columnsTakeTheTypesThatHoldTheirValues() {
        sql(
                "create table t(flag tinyint(1), n int unsigned, y year, one bit(1), few bit(9), wide bit(64), note tinytext, id uuid, seen timestamp(6) null)");
        String columns =
                "flag string; n string; y string; one string; few string; wide string; note string; id string; seen string";
        String line = "7,4294967295,2024,true,300,18446744073709551615," + "x".repeat(255)
                + ",123e4567-e89b-12d3-a456-426614174000,2024-03-10 02:30:00.000001\n";
        assertThat(refused(columns, line + ",,,,,-1,,,\n,,,,512,,,,\n", "table='t'", "error_column"))
                .isEqualTo("wide\nfew\n");
        flow("<jdbc-source connection='db' table='t'/><csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo(line);
    }

    @Test
    void aFunctionOfBitsKeepsItsValue() {
        sql("create table t(one bit(1), few bit(9)); insert into t values (0, 300), (0, 5)");
        flow("<jdbc-source connection='db'><query>select max(one) a, max(few) b, min(few) c from t</query></jdbc-source>"
                        + "<csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("false,300,5\n");
    }

    @Test
    void bitsThatCouldBeTheCodesOfDigitsAreNotGuessed() {
        sql("create table t(id int, eight bit(8)); insert into t values (1, 5), (2, 53)");
        assertThat(stored("t", "id int32; eight int32")).isEqualTo("1,5\n2,53\n");
        flow("<jdbc-source connection='db'><query>select min(eight) a from t</query></jdbc-source><discard/>")
                .fails("is 53 or 5", "MAX(bits + 0)");
    }

    /** The ids of t's rows that are read with their values, and then of those that are row errors. */
    private String readOrRedirected(String columns) {
        flow(source("name='s' table='t' order-by='id' on-error='redirect'", columns)
                        + "<csv-destination path='good.csv' header='false'/>"
                        + "<csv-destination input='s.error' path='bad.csv' header='false' columns='error_line'/>")
                .succeeds();
        return project.read("good.csv") + "--\n" + project.read("bad.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "&zeroDateTimeBehavior=CONVERT_TO_NULL",
                "&zeroDateTimeBehavior=ROUND",
                "&useServerPrepStmts=false"
            })
    void aDateWithZerosIsARowError(String option) {
        url += option;
        sql(
                "create table t(id int, d date, at datetime(3)); insert into t(id, d) values (1, '0000-00-00'), (2, '2024-00-10'),"
                        + " (3, '2024-02-00'), (4, '0000-01-01'), (5, null), (6, '0001-01-01'); update t set at = d;"
                        + " insert into t values (7, '0000-00-00', '0000-00-00 10:00:00')");
        String errors = "--\n1\n2\n3\n4\n7\n";
        assertThat(readOrRedirected("id int32; d date")).isEqualTo("5,\n6,0001-01-01\n" + errors);
        assertThat(readOrRedirected("id int32; at timestamp")).isEqualTo("5,\n6,0001-01-01 00:00:00\n" + errors);
        flow(source("table='t' order-by='id'", "id int32; d date") + "<discard/>")
                .fails("0000-00-00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&useServerPrepStmts=false"})
    void aSpanThatIsNoTimeOfDayIsARowError(String option) {
        url += option;
        sql(
                "create table t(id int, span time(6)); insert into t values (1, '30:00:00'), (2, '24:00:00'), (3, '-05:00:00'),"
                        + " (4, '-00:30:00'), (5, '-00:00:00.5'), (6, '00:00:00'), (7, '10:00:00.05'), (8, null)");
        assertThat(readOrRedirected("id int32; span time"))
                .isEqualTo("6,00:00:00\n7,10:00:00.05\n8,\n--\n1\n2\n3\n4\n5\n");
    }

    @Test
    void rewrittenBatchesGiveTheSameRows() {
        url += "&rewriteBatchedStatements=true";
        sql(STOCK);
        assertThat(refused(ID_N, numbered(2, 99, id -> id == 50 ? "" : "1"), "table='stock'", "id"))
                .isEqualTo("2\n50\n");
        load(ID_N, numbered(1, 100, id -> "1"), "table='stock' mode='upsert' key='id'")
                .succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo(numbered(1, 100, id -> "1"));
    }

    private Result redirected(String lines, String writer) {
        return flow(rows("in", ID_N, lines) + writer.replaceFirst(" ", " name='load' on-error='redirect' ")
                + "<csv-destination input='load.error' path='refused.csv' header='false' columns='id'/>");
    }

    /** Calls a procedure for the ids 3 to 5, which does {@code body} for 4 and inserts the others. */
    private Result call(String body) {
        sql(STOCK);
        run("<sql connection='db' split='none'>create procedure put(a int) if a = 4 then " + body
                        + "; else insert into stock values (a, 0); end if</sql>")
                .succeeds();
        return redirected("3,0\n4,0\n5,0\n", "<sql-command connection='db'>call put(:id)</sql-command>");
    }

    @Test
    void aSignalIsARowError() {
        call("signal sqlstate '45000'").succeeds();
        assertThat(project.read("refused.csv")).isEqualTo("4\n");
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n3\n5\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rollback; signal sqlstate '45000'", "rollback"})
    void aProcedureThatRollsBackEndsTheFlow(String body) {
        call(body).fails("ended the");
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n");
    }

    @Test
    void aProcedureMayCommit() {
        call("commit").succeeds();
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n3\n5\n");
    }

    @Test
    void aTableThatIsCreatedMayRefuseRows() {
        assertThat(refused(ID_N, "1,1\n1,2\n", "table='t' create='true' key='id'", "n"))
                .isEqualTo("2\n");
    }

    @Test
    void aLockTimeoutIsNeverARowError() throws SQLException {
        sql(STOCK);
        try (Connection other = DriverManager.getConnection(url)) {
            other.setAutoCommit(false);
            Sql.execute(other, "insert into stock values (4, 0)");
            url += "&sessionVariables=innodb_lock_wait_timeout=1";
            redirected("3,0\n4,0\n1,0\n", destination("table='stock'")).fails("Lock wait timeout");
        }
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n");
    }

    /** The other transaction has changed more rows, so ours is the victim. */
    @Test
    void aDeadlockIsNeverARowError() throws SQLException {
        sql(STOCK + "; create table ballast(id int)");
        try (Connection other = DriverManager.getConnection(url)) {
            other.setAutoCommit(false);
            Sql.execute(other, "insert into ballast select seq from seq_1_to_1000");
            Sql.execute(other, "update stock set n = 0 where id = 2");
            String tasks = "<dataflow>" + rows("in", ID_N, "1,11\n2,22\n")
                    + destination("name='load' table='stock' mode='update' key='id' on-error='redirect'")
                    + "<discard input='load.error'/></dataflow>";
            try (Running run = project.start(connection() + tasks)) {
                run.until(
                        "it waits for the second row",
                        () -> Sql.hasRows(
                                other,
                                "select 1 from information_schema.global_status"
                                        + " where variable_name = 'Innodb_row_lock_current_waits' and variable_value > 0"));
                Sql.execute(other, "update stock set n = 0 where id = 1");
                run.result().fails("Deadlock");
            }
        }
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aTableThatHasRunOutOfNumbersIsNeverARowError() {
        sql("create table t(k tinyint auto_increment primary key, id int, n int) auto_increment = 127");
        redirected("1,0\n2,0\n", destination("table='t'")).fails("Out of range");
        assertThat(stored("t", ID_N)).isEmpty();
    }

    @Test
    void aMistakeInTheStatementIsNeverARowError() {
        sql(STOCK);
        redirected(
                        "1,0\n",
                        "<sql-command connection='db'>update stock a, stock b set a.n = :n where id = :id</sql-command>")
                .fails("ambiguous");
    }

    @Test
    void aNumberIsNotTakenForThePlaceOfAMember() {
        sql("create table t(id int, grade enum('5', '1'))");
        assertThat(refused("id int32; grade string", "1,2\n2,1\n", "table='t'", "id"))
                .isEqualTo("1\n");
        assertThat(stored("t", "id int32; grade string")).isEqualTo("2,1\n");
    }

    @Test
    void countsThatHideAMatchAreRefused() {
        url += "&useAffectedRows=true";
        load(ID_N, "1,10\n", "table='stock' mode='upsert' key='id'").isInvalid("useAffectedRows");
    }

    @Test
    void keysThatTheCollationEquatesAreOneKey() {
        sql("create table t(name varchar(9) collate utf8mb4_general_ci, n int)");
        String columns = "name string; n int32";
        load(columns, "Jose,1\nJosé,2\nRené,3\nAl,4\nRene,5\n", "table='t' mode='upsert' key='name'")
                .succeeds();
        assertThat(stored("t", columns)).isEqualTo("Al,4\nJose,2\nRené,5\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "truncate table other", "start transaction"})
    void whatAProcedureCommittedIsNotRepeated(String commit) {
        sql("create table t(id int); create table other(id int)");
        run("<sql connection='db' split='none'>create procedure put(a int) begin insert into t values (a); " + commit
                        + "; if a > 1 then signal sqlstate '45000'; end if; end</sql>")
                .succeeds();
        run("<sql connection='db' retries='2' retry-delay='1ms'>call put(3)</sql>")
                .fails("what it committed stays");
        assertThat(run("<dataflow retries='2' retry-delay='1ms'>" + rows("in", "id int32", "1\n")
                                + "<union-all inputs='in, more'/><sql-command connection='db'>call put(:id)</sql-command>"
                                + rows("more", "id int32", "2\n") + "</dataflow>")
                        .fails("what it committed stays")
                        .log())
                .doesNotContain("Nothing was written");
        assertThat(stored("t", "id int32")).isEqualTo("1\n2\n3\n");
    }

    @Test
    void aProcedureThatCommittedNothingIsTriedAgain() {
        sql("create table t(id int); create table tries(id int) engine = MyISAM");
        run("<sql connection='db' split='none'>create procedure put() begin insert into t values (1); insert into tries values (1);"
                        + " if (select count(*) from tries) = 1 then rollback; signal sqlstate '40001'; end if; end</sql>"
                        + "<sql connection='db' retries='1' retry-delay='1ms'>call put()</sql>")
                .succeeds();
        assertThat(stored("t", "id int32")).isEqualTo("1\n");
    }

    @Test
    void aProcedureMayRollBackItsOwnWorkButNotItsScripts() {
        sql(STOCK + "; create procedure give_up() rollback");
        sql("call give_up(); insert into stock values (3, 3)");
        run("<sql connection='db'>insert into stock values (4, 4); call give_up(); insert into stock values (5, 5)</sql>")
                .fails("ended the transaction");
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n3\n");
    }

    @Test
    void aDumpsSettingsEndWithIt() {
        sql(STOCK + "; create table part(id int, foreign key (id) references stock(id))");
        run("<sql connection='db'>/*!40014 SET FOREIGN_KEY_CHECKS=0 */; insert into part values (8)</sql>"
                        + "<sql connection='db'>insert into part values (9)</sql>")
                .fails("foreign key constraint fails");
        assertThat(stored("part", "id int32")).isEqualTo("8\n");
    }

    @Test
    void aLaterFailureOfTheFlowDoesNotRepeatWhatAProcedureCommitted() {
        sql("create table t(id int); create table u(id int primary key)");
        run("<sql connection='db' split='none'>create procedure put(a int) begin insert into t values (a); commit; end</sql>")
                .succeeds();
        run("<dataflow retries='2' retry-delay='1ms'>" + rows("in", "id int32", "1\n1\n")
                        + "<sql-command connection='db'>call put(:id)</sql-command>"
                        + destination("input='in' table='u'") + "</dataflow>")
                .fails("what it committed stays");
        assertThat(stored("t", "id int32")).isEqualTo("1\n1\n");
    }
}
