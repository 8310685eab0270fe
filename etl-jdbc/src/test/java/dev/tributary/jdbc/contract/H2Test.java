package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class H2Test extends DatabaseContract {
    @Override
    String emptyDatabase() {
        return "jdbc:h2:./data/db";
    }

    @Override
    boolean allowSnapshots() {
        return true;
    }

    @Override
    String temporaryTable() {
        return "create local temporary table scratch(id int)";
    }

    @Override
    String identity() {
        return "int generated always as identity primary key";
    }

    @Test
    void theFileIsBelowTheBaseFolder() {
        sql(STOCK);
        assertThat(project.list("data")).containsExactly("db.mv.db");
    }

    @Test
    void anIdentityThatInsertRefusesNeedsAChoice() {
        sql("create table t(id " + identity() + ", n int)");
        load(ID_N, "5,5\n", "table='t'").fails("keep-identity");
    }

    @Test
    void tasksShareOneConnection() {
        run("<variable name='first' type='int32'/><variable name='last' type='int32'/><sql connection='db' into='first'>select session_id()</sql>"
                        + "<dataflow>" + rows("in", ID_N, "1,1\n") + destination("table='t' create='true'")
                        + "</dataflow>"
                        + "<sql connection='db' into='last'>select session_id() where session_id() = :first</sql>")
                .succeeds();
    }

    @Test
    void intoNeedsExactlyOneRow() {
        sql(STOCK);
        String task = "<variable name='v' type='int32'/><sql connection='db' into='v'>%s</sql>";
        run(task.formatted("delete from stock; select id from stock")).fails("no row");
        run(task.formatted("select id from stock")).fails("more than one row");
        run(task.formatted("select id, n from stock")).fails("2 columns for 1 variable");
        run(task.formatted("select 1.5")).fails("variable \"v\": \"1.5\"");
        run(task.formatted("delete from stock")).fails("not a query");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aScriptMayBeAFileInAnyEncoding() {
        project.write(
                "a.sql",
                "\uFEFFcreate table t(id varchar(9));\r\ninsert into t values ('é');\r\n"
                        .getBytes(StandardCharsets.UTF_16LE));
        project.write("b.sql", "insert into t values ('ü')".getBytes(StandardCharsets.ISO_8859_1));
        run("<sql connection='db' file='b.sql'/>").isInvalid("Set encoding");
        run("<sql connection='db' file='a.sql'/><sql connection='db' file='b.sql' encoding='windows-1252'/>")
                .succeeds();
        assertThat(stored("t", "id string")).isEqualTo("é\nü\n");
    }

    @Test
    void aScriptsSettingsEndWithIt() {
        run("<sql connection='db'>create schema other; set schema other; create table t(id int)</sql><dataflow>"
                        + rows("in", "id int32", "1\n") + destination("table='t' create='true'") + "</dataflow>")
                .succeeds();
        assertThat(stored("public.t", "id int32")).isEqualTo("1\n");
        assertThat(stored("other.t", "id int32")).isEmpty();
    }

    @Test
    void aTableThatWillBeCreatedPassesValidation() {
        project.with(request -> request.connect(true));
        project.validatePackage(
                        connection() + "<dataflow>" + rows("in", ID_N, "1,1\n") + destination("table='t' create='true'")
                                + "</dataflow><dataflow>" + source("table='t'", ID_N) + "<discard/></dataflow>")
                .succeeds("A run would create it");
        assertThat(project.list("data")).isEmpty();
    }

    @Test
    void floatsAndTextBecomeExactlyTheTablesTypes() {
        sql("create table t(id int, r float(24), d decfloat(3), f double precision, flag boolean, due date)");
        String columns = "id string; r float64; d decimal(9,3); f int64; flag int32; due timestamp";
        String lines =
                " 1 ,0.1,1.25,9007199254740992,1,2024-01-31\n2,0.123456789,,,,\n3,,1.255,,,\n4,,,9007199254740993,,\n5,,,,2,\n6,,,,,2024-01-31 00:00:01\n";
        assertThat(refused(columns, lines, "table='t'", "error_column")).isEqualTo("r\nd\nf\nflag\ndue\n");
        assertThat(stored("t", columns)).isEqualTo("1,0.1,1.250,9007199254740992,1,2024-01-31 00:00:00\n");
    }

    @Test
    void anUpsertUpdatesWhatItInsertedWithOtherPadding() {
        sql("create table t(code char(3), n int)");
        load("code string; n int32", "a,1\na ,2\n", "table='t' mode='upsert' key='code'")
                .succeeds();
        assertThat(stored("t", "n int32")).isEqualTo("2\n");
    }

    @Test
    void replaceDoesNotWipeOutAnEarlierWriter() {
        sql(STOCK + "; create table old(id int, n int)");
        String in = rows("in", ID_N, "3,30\n");
        String replace = destination("input='in' table='stock' mode='replace'");
        for (String earlier : List.of(
                "<sql-command connection='db'>insert into public.\"STOCK\" values (:id + 1, :n)</sql-command>",
                "<scd connection='db' table='stock' key='id' type1='n'/>")) {
            flow(in + earlier + replace).fails("would delete the rows that an earlier");
            assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
        }
        flow(in + "<sql-command connection='db'>insert into old select * from stock</sql-command>" + replace)
                .succeeds();
        assertThat(stored("old", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aQueryMayNotChangeData() {
        for (String query : List.of(
                "delete from stock returning id",
                "/* x */ update stock set n = 1 returning id",
                "with gone as (delete from stock returning id) select id from gone",
                "select id from final table (insert into stock values (3, 3))")) {
            flow("<jdbc-source connection='db'><query>" + query + "</query>" + declare("id int32")
                            + "</jdbc-source><discard/>")
                    .isInvalid("its query changes data");
        }
        flow("<jdbc-source connection='db'><query>select (replace ('(delete from x', 'x', 'y')) a</query></jdbc-source><discard/>")
                .succeeds();
    }

    @Test
    void aCommandThatCouldCommitIsRefused() {
        for (String statement : List.of(
                "begin",
                "lock tables t write",
                "analyze",
                "comment on table t is 'x'",
                "set autocommit true",
                "optimize table t")) {
            flow(rows("in", ID_N, "1,1\n") + "<sql-command connection='db'>" + statement + "</sql-command>")
                    .isInvalid("could end the data flow's transaction");
        }
    }

    @Test
    void replaceSaysThatEveryRowWasRefused() {
        sql(STOCK);
        flow(rows("in", ID_N, "1,\n") + destination("name='load' table='stock' mode='replace' on-error='redirect'")
                        + "<discard input='load.error'/>")
                .fails("every row was refused (1)", "NULL not allowed");
    }

    @Test
    void aMisspeltUrlGetsASuggestion() {
        url = "jdbc:postgres:shop";
        run("<sql connection='db'>select 1</sql>").isInvalid("Did you mean jdbc:postgresql:?");
    }

    @Test
    void textWithAPointThatMayGroupIsNoInteger() {
        sql("create table t(id int, n int)");
        load("id int32; n string", "1,2.000\n", "table='t'").fails("2.000", "declare its type and locale", "in.csv:[1");
        assertThat(stored("t", ID_N)).isEmpty();
    }

    @Test
    void aUserWhoIsNoAdministratorConnects() {
        sql(STOCK + "; create user reader password 'x1y2z3'; grant select on stock to reader");
        url += ";USER=reader;PASSWORD=x1y2z3";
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
