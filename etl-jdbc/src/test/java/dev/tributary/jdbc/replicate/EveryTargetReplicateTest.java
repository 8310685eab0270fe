package dev.tributary.jdbc.replicate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What rests on the target's own SQL: its transactions, its foreign keys and its ALTER TABLE. */
@Tag("slow")
class EveryTargetReplicateTest extends ReplicaFixture {

    @ParameterizedTest
    @EnumSource
    void aFailureLeavesEveryTableAndCursorAsItWas(Brand to) throws Exception {
        open(Brand.H2, to);
        source.run("""
                create table a (id int primary key, v int); create table b (n int); create table c (id int primary key, v int);
                insert into a values (1, 1); insert into b values (1); insert into c values (1, 1)""");
        target.run("create table c (id int primary key, v int check (v <> 13))");
        replicate("cursor='v' deletes='true'").succeeds();
        source.run(
                "update a set v = 5000; insert into a values (2, 2); update b set n = 2; insert into c values (2, 13)");
        replicate("cursor='v' deletes='true'").fails("cannot copy table");
        assertThat(target.table("a") + "|" + target.table("b") + "|" + target.table("c"))
                .isEqualTo("1,1|1|1,1");
        source.run("update c set v = 14 where id = 2");
        assertThat(replicate("cursor='v' deletes='true'").succeeds().log()).doesNotContain("behind the cursor");
        assertAlike("a", "b", "c");
    }

    @ParameterizedTest
    @EnumSource
    void keepsToTheTargetsForeignKeys(Brand to) throws Exception {
        open(Brand.H2, to);
        source.run("""
                create table a_lines (id int primary key, staff int not null, v int);
                create table staff (id int primary key, boss int, team int not null, mail varchar(9), v int);
                create table team (id int primary key, head int, v int);
                create table tree (id int primary key, up int not null, v int);
                insert into a_lines values (1, 1, 1), (2, 2, 1); insert into team values (1, 3, 1);
                insert into staff values (1, 2, 1, 'a', 1), (2, 3, 1, 'b', 1), (3, null, 1, 'c', 1);
                insert into tree values (1, 2, 1), (2, 3, 1), (3, 3, 1)""");
        boolean refersAhead = to == Brand.SQLITE;
        target.run("create table team (id int primary key, head int" + (refersAhead ? " references staff (id)" : "")
                + ", v int); " + """
                create table staff (id int primary key, boss int, team int not null, mail varchar(9), v int,
                    foreign key (boss) references staff (id), foreign key (team) references team (id));
                create table a_lines (id int primary key, staff int not null, v int, foreign key (staff) references staff (id) on delete cascade);
                create table tree (id int primary key, up int not null, v int, foreign key (up) references tree (id))""");
        if (!refersAhead && to != Brand.SQLSERVER) {
            target.run("alter table team add foreign key (head) references staff (id)");
        }
        String[] all = {"a_lines", "staff", "team", "tree"};
        replicate("cursor='v' deletes='true'").succeeds();
        assertAlike(all);

        source.run("""
                insert into team values (2, 4, 2); insert into staff values (4, 5, 2, 'd', 2), (5, null, 2, 'e', 2);
                update staff set boss = 4, team = 2, v = 2 where id = 1; update a_lines set staff = 5, v = 2 where id = 2;
                delete from staff where id in (2, 3); delete from team where id = 1; insert into tree values (0, 4, 2), (4, 3, 2)""");
        replicate("cursor='v' deletes='true'").succeeds();
        assertAlike(all);

        source.run(
                "delete from a_lines where id = 1; delete from staff where id = 1; update staff set mail = 'f' where id = 4");
        replicate("").succeeds();
        assertAlike(all);
    }

    @ParameterizedTest
    @EnumSource
    void addsAndWidensColumnsAndRefusesTheRest(Brand to) throws Exception {
        open(Brand.H2, to);
        source.run("""
                create table t (id int primary key, name varchar(2) not null, n int, price decimal(4,1), v int);
                insert into t values (1, 'a', 1, 1.5, 1), (2, 'b', 2, 2.5, 9000)""");
        replicate("cursor='v'").succeeds();
        source.run("""
                alter table t add extra int default 7 not null; alter table t alter name set data type varchar(6); alter table t alter name set null;
                alter table t alter n set data type bigint; alter table t alter price set data type decimal(9,3);
                insert into t values (3, 'longer', 5000000000, 12345.125, 9001, 8), (4, null, 4, null, 9001, 9)""");
        replicate("cursor='v'").succeeds("added column");
        assertThat(target.rows("select id, name, n, extra from t order by 1"))
                .isEqualTo("1,a,1,7; 2,b,2,7; 3,longer,5000000000,8; 4,null,4,9");
        assertThat(target.rows("select id from t where price in (1.5, 12345.125) order by 1"))
                .isEqualTo("1; 3");
        assertThatThrownBy(() -> target.run("insert into t (id) values (5)")).isInstanceOf(SQLException.class);
        replicate("cursor='v'").succeeds("nothing new");

        source.run(
                "alter table t drop column extra; alter table t alter n set data type varchar(20); update t set name = 'x', v = 9002");
        replicate("cursor='v'").fails("no longer copied", "which is not wider");
        assertThat(target.rows("select name from t where id = 1")).isEqualTo("a");
        target.run("drop table t");
        replicate("cursor='v'").succeeds("4 rows inserted");
    }

    @ParameterizedTest
    @EnumSource
    void writesIdentitiesAndLeavesTheUsersColumnsAlone(Brand to) throws Exception {
        open(Brand.H2, to);
        source.run("create table t (id int primary key, n int); insert into t values (5, 1)");
        target.run("create table t (id {identity} primary key, n int, mine int)");
        replicate("").succeeds();
        target.run("update t set mine = 9");
        source.run("update t set n = 2; insert into t values (7, 3)");
        replicate("").succeeds();
        target.run("insert into t (n) values (4)");
        assertThat(target.table("t")).isEqualTo("5,2,9; 7,3,null; 8,4,null");
    }

    @ParameterizedTest
    @EnumSource
    void keysThatTheTargetWouldMergeStopIt(Brand to) throws Exception {
        open(Brand.H2, to);
        source.run("create table t (code varchar(5) primary key, v int); insert into t values ('a', 1)");
        target.run(
                switch (to) {
                    case H2 -> "create table t (code varchar_ignorecase(5) primary key, v int)";
                    case SQLITE -> "create table t (code text collate nocase primary key, v int)";
                    case POSTGRESQL ->
                        "create collation loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false); create table t (code text collate loose primary key, v int)";
                    case MARIADB, SQLSERVER -> "create table t (code varchar(5) primary key, v int)";
                });
        replicate("cursor='v' lag='0'").succeeds();
        source.run("update t set v = 2; insert into t values ('b', 3)");
        replicate("cursor='v' lag='0'").succeeds();
        source.run("insert into t values ('A', 4)");
        replicate("cursor='v' lag='0'").fails("cannot copy table");
        assertThat(target.table("t")).isEqualTo("a,2; b,3");
    }

    @ParameterizedTest
    @EnumSource
    void createsASchemaAndFiltersByValues(Brand both) throws Exception {
        open(both, both == Brand.MARIADB ? Brand.H2 : both);
        source.run("create table t (id int primary key, name {name:9}, born date, n decimal(4,1))");
        source.insert("t", 1, "\\'?漢", LocalDate.of(2024, 1, 2), new BigDecimal("-1.5"));
        source.insert("t", 2, "other", LocalDate.of(2024, 1, 2), new BigDecimal("-1.5"));
        String task = """
                <variable name="who" value="\\'?漢"/><variable name="day" type="date" value="2024-01-02"/>
                <variable name="n" type="decimal(4,1)" value="-1.5"/>%s
                <replicate from="shop" to="warehouse" %s><table name="t" where="name = :who and born = :day and n - :n = 0"/></replicate>""";
        if (both == Brand.SQLITE) {
            project.runPackage(task.formatted(connections(), "schema='landing'"))
                    .fails("can have no schema");
        }
        project.runPackage(task.formatted(connections(), both == Brand.SQLITE ? "" : "schema='landing'"))
                .succeeds();
        assertThat(target.rows("select id from " + (both == Brand.SQLITE ? "t" : "landing.t")))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource
    void keepsAwkwardNames(Brand to) throws Exception {
        open(Brand.H2, to);
        String table = "\"it's a \"\"t\"\"`]\"";
        source.run("create table " + table
                + " (\"select\" int primary key, \"a b;--\" int, \"t\" int, \"s\" int, \"é?\" int)");
        source.run("insert into " + table + " values (1, 1, 1, 1, 1), (2, 2, 2, 2, 2)");
        replicate("cursor='a b;--' deletes='true'").succeeds("2 rows inserted");
        source.run("update " + table + " set \"é?\" = 3 where \"t\" = 1");
        replicate("cursor='a b;--' deletes='true'").succeeds("1 updated");
        assertThat(target.tables()).isEqualTo(source.tables());
    }
}
