package dev.tributary.jdbc.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.StateRequest;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplicateTest extends ReplicaFixture {
    private static final String BY_V = "cursor='v' lag='0'";

    @BeforeEach
    void fill() throws Exception {
        open(Brand.H2, Brand.H2);
        source.run(
                "create table t (id int primary key, name varchar(9), v int); insert into t values (1, 'a', 1), (2, 'b', 2), (3, 'c', 2)");
    }

    @Test
    void patternsPassOverViewsAndOtherSchemas() throws SQLException {
        source.run("""
                create table tmp_1 (n int); create view seen as select id from t; create table tributary_state (n int);
                create schema sales; create table sales.bills (n int); create table sales.tmp_2 (n int); create table "a,b*" (n int)""");
        replicate("tables='T, [a,b*]'").succeeds();
        assertThat(target.tables()).containsExactly("a,b*", "t");
        replicate("tables='*, sales.*' exclude='tmp_?'").succeeds();
        assertThat(target.tables()).containsExactly("a,b*", "bills", "t");
        replicate("tables='seen' schema='raw'").succeeds("raw.SEEN: 3 rows");
        assertThat(target.table("raw.seen")).isEqualTo("1; 2; 3");
    }

    @Test
    void aPatternThatMatchesNothingIsAnError() throws SQLException {
        replicate("tables='t, x*, sales.*'").fails("matches \"x*\"", "matches \"sales.*\"");
        replicate("exclude='secrets'").fails("matches \"secrets\"");
        replicate("exclude='t'").fails("leaves no table");
        replicate("", "<table name='tt'/>").fails("Did you mean");
        replicate("tables='t,'").isInvalid("not a table's name");
        replicate("", "<table name='t*'/>").isInvalid("wildcard");
        assertThat(target.tables()).isEmpty();
    }

    @Test
    void twoTablesNeverShareATarget() throws SQLException {
        source.run("create schema sales; create table sales.t (n int)");
        replicate("tables='t, sales.*'").fails("would both be copied");
        replicate("tables='t, sales.*'", "<table name='sales.t' as='sales.t'/>").succeeds();
        assertAlike("t", "sales.t");
    }

    @Test
    void namesThatDifferInCaseStayApartOrAreRefused() throws Exception {
        source.run("create table \"t\" (\"n\" int, n int); insert into \"t\" values (1, 2)");
        replicate("tables='t'").succeeds();
        replicate("").succeeds();
        assertAlike("t", "\"t\"");
        target.close();
        target = new Store(Brand.SQLITE, project.folder());
        replicate("").fails("has the name of another");
        replicate("tables='*'", "<table name='t' columns='n'/>").fails("would both be copied");
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "SQLITE"})
    void oneDatabaseMayBeBothSourceAndTarget(Brand brand) throws Exception {
        try (Store both = new Store(brand, project.folder())) {
            both.run("create table t (id int primary key); insert into t values (1)");
            String task = both.element("db") + "<replicate from='db' to='db'>%s</replicate>";
            project.runPackage(task.formatted("")).fails("both read and written");
            project.runPackage(task.formatted("<table name='t' as='u'/>")).succeeds();
            assertThat(both.table("u")).isEqualTo("1");
        }
    }

    @Test
    void readsOnlyFromTheCursorOnAndRowsWithNone() throws SQLException {
        replicate(BY_V).succeeds();
        source.run(
                "update t set name = 'x'; insert into t values (4, 'tie', 2), (5, 'none', null); delete from t where id = 3");
        replicate(BY_V).succeeds("2 rows inserted, 1 updated, 0 deleted");
        source.run("update t set name = 'y' where id = 5");
        replicate(BY_V).succeeds();
        assertThat(target.table("t")).isEqualTo("1,a,1; 2,x,2; 3,c,2; 4,tie,2; 5,y,null");
    }

    @Test
    void aStrayValueHidesNoLaterRow() throws SQLException {
        source.run("""
                insert into t values (9, 'stray', 2000000000);
                create table u (id int primary key, v timestamp(9)); insert into u values (1, '2024-01-01 00:00:00.123456789'), (9, '2999-01-01')""");
        replicate("cursor='v'").succeeds();
        source.run("insert into t values (4, 'd', 3); insert into u values (2, '2024-01-02')");
        replicate("cursor='v'").succeeds();
        assertAlike("t", "u");
    }

    @Test
    void aTargetThatWasEmptiedOrDroppedIsCopiedWhole() throws SQLException {
        replicate(BY_V).succeeds();
        for (String loss : List.of("delete from t", "drop table t")) {
            target.run(loss);
            replicate(BY_V).succeeds("3 rows inserted");
            assertAlike("t");
        }
    }

    @Test
    void rowsBehindTheCursorComeWhereThatCanBeTold() throws SQLException {
        replicate(BY_V + " deletes='true'").succeeds();
        source.run("insert into t values (4, 'old', 0)");
        replicate(BY_V + " deletes='true'").succeeds("behind the cursor");
        assertAlike("t");

        replicate(BY_V).succeeds();
        source.run("delete from t; insert into t values (7, 'anew', -5)");
        replicate(BY_V).succeeds("behind the cursor");
        source.run("insert into t values (8, 'next', -4)");
        replicate(BY_V).succeeds("1 row inserted");
        assertThat(target.rows("select id from t order by 1")).isEqualTo("1; 2; 3; 4; 7; 8");
    }

    @Test
    void theTargetFollowsAChangedWhereAndChangedColumns() throws SQLException {
        String table = "<table name='t' as='u' where=\"%s\" columns='%s'/>";
        replicate(BY_V, table.formatted("id > 1", "id, v")).succeeds();
        replicate(BY_V, table.formatted("id &lt; 3 -- early", "id, v, name as label"))
                .succeeds();
        assertThat(target.table("u")).isEqualTo("1,1,a; 2,2,b");

        replicate(BY_V, table.formatted("name &lt; 'x'", "id, v, name as label"))
                .succeeds();
        source.run("update t set name = null, v = 3 where id = 1");
        replicate(BY_V, table.formatted("name &lt; 'x'", "id, v, name as label"))
                .succeeds("1 deleted");
        assertThat(target.table("u")).isEqualTo("2,2,b; 3,2,c");

        replicate(BY_V, table.formatted("true", "id, v")).fails("\"LABEL\" is no longer copied");
        replicate(BY_V, table.formatted("true", "v")).fails("part of its key");
    }

    @Test
    void valuesInWhereStayValues() throws SQLException {
        source.run("update t set name = ''' or ''''=''' where id = 2");
        String task = "<variable name='who' value=\"' or ''='\"/>" + connections()
                + "<replicate from='shop' to='warehouse'><table name='t' where='name = %s'/></replicate>";
        project.runPackage(task.formatted(":who")).succeeds();
        assertThat(target.rows("select id from t")).isEqualTo("2");
        project.runPackage(task.formatted("${who}")).isInvalid("Write :who");
        project.runPackage(task.formatted("1; drop table t")).isInvalid("2 statements");
    }

    @Test
    void aKeyOfTheUsersMustTellRowsApart() throws SQLException {
        source.run("create view w as select name, v from t");
        String view = "<table name='w' key='name'/>";
        replicate(BY_V, view).succeeds();
        source.run("insert into t values (4, 'c', 3)");
        replicate(BY_V, view).fails("cannot copy table W");
        replicate(BY_V, "<table name='w' key='v'/>").fails("its key has changed");
        assertThat(target.table("w")).isEqualTo("a,1; b,2; c,2");
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "SQLITE"})
    void aKeyOfTheUsersNeedOnlySuitTheRowsThatAreTaken(Brand from) throws Exception {
        source.close();
        source = new Store(from, project.folder());
        source.run(
                "create table h (k int, live int, v int); insert into h values (1, 1, 1), (1, 0, 2), (1, 0, 2), (null, 0, 2), (2, 1, 2)");
        replicate(BY_V, "<table name='h' key='k' where='k is null'/>").fails("the source has NULL in");
        String live = "<table name='h' key='k' where='live = 1'/>";
        replicate(BY_V, live).succeeds();
        source.run("update h set live = 0, v = 3 where k = 2; insert into h values (3, 1, 3)");
        replicate(BY_V, live).succeeds();
        assertThat(target.table("h")).isEqualTo("1,1,1; 3,1,3");
    }

    @Test
    void aCursorMustSuit() {
        replicate("cursor='name'").fails("not a number, a date or a timestamp");
        replicate("", "<table name='t' cursor='w'/>").fails("no column \"w\"");
        replicate("cursor='w'").succeeds("No table has both a key and the cursor");
        replicate("cursor='name'", "<table name='t' cursor=''/>").succeeds("replaced with 3 rows");
    }

    @Test
    void aDeletedRowGivesUpItsUniqueValuesFirst() throws SQLException {
        target.run(
                "create table t (id int primary key, name varchar(9) unique, v int); create table mine (t int references t)");
        replicate(BY_V + " deletes='true'").succeeds();
        target.run("insert into mine values (2)");
        source.run("delete from t where id = 1; insert into t values (4, 'a', 3)");
        replicate("").succeeds();
        assertAlike("t");
        assertThat(target.table("mine")).isEqualTo("2");
    }

    @Test
    void stateIsShownSetAndReset() throws SQLException {
        replicate(BY_V).succeeds();
        source.run("update t set name = 'x'");
        state(List.of(), List.of()).succeeds("copy[T]", "V is 2");
        state(List.of(), List.of("copy[T]=1")).succeeds();
        replicate(BY_V).succeeds("3 updated");
        source.run("update t set name = 'y'");
        state(List.of("copy"), List.of()).succeeds();
        replicate(BY_V).succeeds("3 updated");
    }

    private Result state(List<String> resets, List<String> sets) {
        return project.call((request, log) ->
                new StateRequest(List.of(), resets, sets).execute(request.paths(List.of(Path.of("package.xml"))), log));
    }

    @Test
    void validationLooksOnlyWhenToldAndWritesNothing() throws SQLException {
        String task = connections() + "<replicate from='shop' to='warehouse' tables='%s'/>";
        project.validatePackage(task.formatted("x*")).succeeds();
        project.with(request -> request.connect(true));
        project.validatePackage(task.formatted("x*")).isInvalid("matches \"x*\"");
        project.validatePackage(task.formatted("t")
                        + "<dataflow><jdbc-source connection='warehouse' table='t'/><discard/></dataflow>")
                .succeeds();
        assertThat(target.tables()).isEmpty();
    }

    @Test
    void isRefusedInASequencesTransaction() {
        project.runPackage(connections()
                        + "<sequence transaction='true'><replicate from='shop' to='warehouse'/></sequence>")
                .isInvalid("replicate");
    }

    @Test
    void aMissingSourceFileIsNotCreated() {
        project.runPackage("<jdbc-connection name='shop' url='jdbc:sqlite:typo.db'/>" + target.element("warehouse")
                        + "<replicate from='shop' to='warehouse'/>")
                .fails("there is no database");
        assertThat(project.folder().resolve("typo.db")).doesNotExist();
    }

    /** The sample is of this table after a first run. Only a run that has understood it passes over the first row. */
    @Test
    void stateOfFormatOneStillOpens() throws Exception {
        String shop = "jdbc:h2:mem:sample_shop";
        String warehouse = "jdbc:h2:mem:sample_warehouse";
        String table =
                "create table t (id int primary key, name varchar(9), v int); insert into t values (1, '%s', 1), (2, '%<s', 2)";
        try (Connection from = DriverManager.getConnection(shop);
                Connection to = DriverManager.getConnection(warehouse)) {
            Sql.execute(from, table.formatted("new"));
            Sql.execute(to, table.formatted("old") + "; runscript from 'classpath:/state-1/replicate.sql'");
            project.runPackage(
                            "<jdbc-connection name='shop' url='" + shop + "'/><jdbc-connection name='warehouse' url='"
                                    + warehouse + "'/><replicate name='copy' from='shop' to='warehouse' " + BY_V + "/>")
                    .succeeds();
            assertThat(Sql.texts(to, "select name from t order by id")).containsExactly("old", "new");
        }
    }
}
