package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What PostgreSQL must do, whether or not a pooler stands before it. */
abstract class PostgresContract extends ServerContract {
    @Override
    boolean allowSnapshots() {
        return true;
    }

    @Override
    String temporaryTable() {
        return "create temporary table scratch(id int)";
    }

    @Override
    String identity() {
        return "int generated always as identity primary key";
    }

    @Override
    String sleep() {
        return "select pg_sleep(3600)";
    }

    @Override
    String activity() {
        return "select query as sql_text from pg_stat_activity";
    }

    @Override
    void dropConnectionOnSecondRow() {
        sql(
                "alter table stock2 add check (case when id = 2 then pg_terminate_backend(pg_backend_pid()) else true end)");
    }

    @Test
    void aFunctionsTemporaryTableEndsWithItsTask() {
        sql(
                "create function stage() returns void language plpgsql as $$ begin create temp table scratch(id int); end $$");
        run("<sql connection='db'>select stage()</sql>".repeat(20)).succeeds();
    }

    @Test
    void aScriptsSettingsEndWithIt() {
        sql(STOCK);
        run("<sql connection='db'>set search_path = nowhere; set time zone 'Asia/Tokyo'; set role pg_monitor</sql>"
                                .repeat(5)
                        + "<sql connection='db'>update stock set n = n + 1 + extract(hour from timestamptz '2024-01-01 00:00Z')</sql>"
                                .repeat(10))
                .succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("1,20\n2,30\n");
    }

    @Test
    void aStatementMayBeRepeatedInManyTransactions() {
        sql(STOCK);
        run("<variable name='by' type='int32' value='1'/>"
                        + "<sql connection='db'>update stock set n = n + :by</sql>".repeat(20))
                .succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("1,30\n2,40\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "deadlock_detected",
                "serialization_failure",
                "lock_not_available",
                "disk_full",
                "out_of_memory",
                "program_limit_exceeded"
            })
    void anErrorThatIsNotAboutTheRowEndsTheFlow(String condition) {
        sql(STOCK + "; create function trouble() returns trigger language plpgsql as $$ begin if new.id = 4 then raise "
                + condition + "; end if; return new; end $$;"
                + " create trigger t before insert on stock for each row execute function trouble()");
        flow(rows("in", ID_N, "3,3\n1,1\n4,4\n5,5\n") + destination("name='load' table='stock' on-error='redirect'")
                        + "<discard input='load.error'/>")
                .fails("cannot write table stock: " + condition);
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void rowsThatAreReturnedAreCounted() {
        sql(STOCK);
        run("<sql connection='db'>insert into stock values (3, 3), (4, 4) returning id</sql>")
                .succeeds("2 rows changed");
        run("<variable name='id' type='int32'/><sql connection='db' into='id' first-row='true'>update stock set n = 0 returning id</sql>")
                .succeeds("4 rows changed");
        flow(rows("in", ID_N, "5,5\n6,6\n")
                        + "<sql-command connection='db' must-change='true'>insert into stock values (:id, :n) returning id</sql-command>")
                .succeeds();
        assertThat(stored("stock", ID_N)).endsWith("5,5\n6,6\n");
    }

    @Test
    void aScriptThatCommittedReturnedRowsIsNotRepeated() {
        sql("create table t(id serial, n int)");
        run("<sql connection='db' auto-commit='true' retries='2' retry-delay='1ms'>insert into t(n) values (7) returning id; select 1/0</sql>")
                .fails("stay changed");
        assertThat(stored("t", ID_N)).isEqualTo("1,7\n");
    }

    @Test
    void aScriptThatCommittedAChangeWithinWithIsNotRepeated() {
        sql("create table t(id serial, n int)");
        run("<sql connection='db' auto-commit='true' retries='2' retry-delay='1ms'>with added as (insert into t(n) values (7) returning id) select * from added; select 1/0</sql>")
                .fails("stay changed");
        assertThat(stored("t", ID_N)).isEqualTo("1,7\n");
    }

    @Test
    void aBlocksSettingsEndWithItsTask() {
        sql(STOCK);
        run("<sql connection='db'>do $$ begin set search_path = nowhere; end $$</sql>".repeat(5)
                        + "<sql connection='db'>update stock set n = n + 1</sql>".repeat(10))
                .succeeds();
        assertThat(stored("stock", ID_N)).isEqualTo("1,20\n2,30\n");
    }

    @Test
    void aSpentSequenceIsNoRowError() {
        sql("create table t(id int generated always as identity (maxvalue 2), n int)");
        flow(rows("in", "n int32", "1\n2\n3\n") + destination("name='load' table='t' on-error='redirect'")
                        + "<discard input='load.error'/>")
                .fails("maximum value of sequence");
    }

    @Test
    void tablesThatATransactionHasNotChangedAreReadAtOneMoment() {
        createOrdersAndLines();
        sql(STOCK);
        assertThat(readInATransactionAfter(
                        "<sql connection='db'>truncate stock; insert into stock select * from orders</sql>"))
                .isEqualTo(numbered(1, 300, id -> "1,1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"part", "\"Odd Part\"", "parts", "parts_of()", "family"})
    void twoReadersSeeWhatTheirTransactionHasDoneIndirectly(String relation) {
        sql(STOCK + "; create table other(id int); insert into other values (1), (2); create table family(id int);"
                + " create table part(id int references stock on delete cascade) inherits (family); insert into part values (1), (2);"
                + " create table \"Odd Part\"(id int references stock on delete cascade); insert into \"Odd Part\" values (1), (2);"
                + " create view parts as select * from part;"
                + " create function parts_of() returns setof part stable language sql as 'select * from part'");
        run("<sequence transaction='db'><sql connection='db'>delete from stock where id = 1</sql><dataflow>"
                        + "<jdbc-source connection='db'><query>select id from " + relation + "</query></jdbc-source>"
                        + "<lookup connection='db' table='other' on='id'/>"
                        + "<csv-destination path='left.csv' header='false'/></dataflow></sequence>")
                .succeeds();
        assertThat(project.read("left.csv")).isEqualTo("2\n");
    }

    @Test
    void twoReadersSeeWhatTheirTransactionHasDefined() {
        sql(STOCK);
        run("<sequence transaction='db'><dataflow>" + source("table='stock'", ID_N)
                        + "<lookup connection='db' table='fresh' on='id' no-match='ignore'>" + declare("id int32")
                        + "</lookup>"
                        + destination("table='fresh' create='true'")
                        + "</dataflow><sql connection='db'>create type mood as enum ('glad')</sql><dataflow>"
                        + "<jdbc-source connection='db'><query>select 1 as id, 'glad'::mood as m</query></jdbc-source>"
                        + "<lookup connection='db' table='stock' on='id'/>"
                        + "<csv-destination path='both.csv' header='false'/></dataflow></sequence>")
                .succeeds();
        assertThat(stored("fresh", ID_N)).isEqualTo("1,10\n2,20\n");
        assertThat(project.read("both.csv")).isEqualTo("1,glad,10\n");
    }
}
