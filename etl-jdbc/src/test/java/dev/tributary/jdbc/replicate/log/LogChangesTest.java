package dev.tributary.jdbc.replicate.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Running;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to the source's tables reaches the target. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_POSTGRESQL", matches = ".+")
class LogChangesTest extends LogFixture {
    @Test
    void insertsUpdatesDeletesAndChangedKeysArriveThroughSpill() throws SQLException {
        project.cramped();
        change(ITEMS);
        catchUp("items");
        follow("items");
        change("""
                insert into items select n, 'new' from generate_series(10, 60) n; update items set name = name || id where id > 1;
                delete from items where id % 3 = 0; update items set id = id + 100 where id % 5 = 2;
                insert into items values (3, 'back')""");
        follow("items");
    }

    @Test
    void longValuesAndGeneratedColumnsArriveThoughTheLogLacksThem() throws SQLException {
        change("""
                create table items(id int primary key, name text, body text, twice int generated always as (id * 2) stored);
                alter table items alter body set storage external;
                insert into items select n, 'a', repeat(md5(n::text), 2000) from generate_series(1, 3) n""");
        catchUp("items");
        change("update items set name = 'b' where id = 2; update items set id = 4 where id = 3");
        follow("items");
    }

    @Test
    void keysOfAnyTypeAndTextFindTheirRows() throws SQLException {
        change("""
                create type mood as enum ('up', 'do"wn');
                create table "Odd ""one"(id int, name text, "k'?" text, c char(3), b bytea, u uuid, n numeric(9,2), at timestamptz,
                  d date, f float8, m mood, primary key ("k'?", c, b, u, n, at, d, f, m))""");
        String insert = """
                insert into "Odd ""one" select %s, 'a', k, 'x', '\\x005c', md5(k)::uuid, 1.5, '2024-03-31 01:30:00.123456+02',
                '2024-02-29', 0.1::float8 + 0.2, 'do"wn' from unnest(%s) k""";
        change(insert.formatted(1, "array['first']"));
        String table = "\"Odd \"\"one\"";
        run().succeeds();
        change(
                insert.formatted(
                        2,
                        "array['', 'NULL', 'it''s', '\"', '\\', '\\''', '{a,b}', ' ?', E'\\n\\t', '$$', 'é😀', ':x', '{fn a}']"));
        follow(table);
        change("delete from " + table + " where id = 2");
        follow(table);
    }

    @Test
    void aKeyThatChangesOnlyItsLetterCaseIsAnother() throws SQLException {
        change("""
                create collation loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                create table items(id int, name text, code text collate loose primary key);
                insert into items values (1, 'a', 'x'), (2, 'b', 'y')""");
        catchUp("items");
        change("update items set code = 'Y' where id = 2");
        follow("items");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:./copy", "jdbc:sqlite:copy", "ETL_TEST_MARIADB"})
    void anotherDatabaseGetsWhatAPlainCopyGivesIt(String url) throws SQLException {
        targetUrl = url;
        if (!url.startsWith("jdbc:")) {
            try (Connection server = DriverManager.getConnection(System.getenv(url))) {
                Sql.execute(server, "create schema " + own);
            }
            targetUrl = System.getenv(url).replaceFirst("/\\w+\\?", "/" + own + "?");
        }
        change("""
                create table items(id int, code varchar(9), ok bool, n numeric(20,4), f real, b bytea, u uuid, at timestamptz, t time,
                  j jsonb, a int[], primary key (id, code)); insert into items(id, code) values (1, 'a'), (2, 'a'), (3, 'a')""");
        task += "<replicate from='shop' to='warehouse' tables='items'><table name='items' as='plain'/></replicate>";
        for (String table : List.of("items", "plain")) {
            task +=
                    "<dataflow><jdbc-source connection='warehouse' table='%1$s' order-by='id'/><csv-destination path='%1$s.csv'/></dataflow>"
                            .formatted(table);
        }
        run().succeeds();
        change("""
                delete from items where id = 2; update items set id = 4, ok = true, n = -1.5, f = 0.1, b = '\\x00ff', u = md5('')::uuid,
                at = '2024-03-31 01:30:00.123456+02', t = '23:59:59.5', j = '{"a": [1]}', a = '{1,NULL}' where id = 3""");
        run().succeeds();
        assertThat(project.read("items.csv")).hasLineCount(3).contains("-1.5").isEqualTo(project.read("plain.csv"));
    }

    @Test
    void whatChangesRowsWithoutNamingThemCopiesTheTable() throws SQLException {
        change(ITEMS + "; create type mood as enum ('up'); create table other(id int primary key, code varchar(2))");
        catchUp("items", "other");
        for (String sql : List.of(
                "insert into other values (1, 'a'), (2, 'b')",
                "truncate other; insert into other values (3, 'c'), (4, 'd')",
                "alter table other add m mood default 'up'",
                "alter type mood rename value 'up' to 'high'",
                "alter table other alter code type varchar(9) using code || 'longer'",
                "alter table other alter code type varchar(9) using upper(code)",
                "alter table other drop m, add m mood",
                "drop table other; create table other(id int primary key, code varchar(9), m mood); insert into other values (7)",
                "alter table other replica identity full; update other set id = 8; alter table other replica identity default",
                "truncate other")) {
            change(sql);
            follow("items", "other");
        }
    }

    @Test
    void aTableThatCannotBeFollowedIsCopiedAndStaysWritable() throws SQLException {
        change(ITEMS + """
                ; create table bare as table items; create table blind(id int primary key, name text);
                alter table blind replica identity nothing; create table late(id int primary key deferrable, name text);
                create unlogged table quick(id int primary key, name text);
                insert into blind table items; insert into late table items; insert into quick table items""");
        String[] tables = {"items", "bare", "blind", "late", "quick"};
        catchUp(tables).succeeds("quick is copied whole by every run", "REPLICA IDENTITY");
        for (String table : tables) {
            change("update " + table + " set name = 'x' where id = 2; delete from " + table + " where id = 3");
        }
        follow(tables);
        change("alter table items replica identity nothing");
        catchUp(tables);
        change("update items set name = 'y'");
        catchUp(tables);
    }

    @Test
    void partitionsMayComeAndGo() throws SQLException {
        task = task.replace("'*'", "'items'");
        change("""
                create table items(id int primary key, name text) partition by range (id);
                create table low partition of items for values from (0) to (10);
                create table mid(name text, id int not null); alter table items attach partition mid for values from (10) to (20);
                insert into items values (1, 'a'), (2, 'b'), (11, 'c'), (12, 'd')""");
        catchUp("items");
        change("update items set id = 13 where id = 2; delete from items where id = 11");
        follow("items");
        change("""
                create table high(id int primary key, name text); insert into high values (21, 'e'); delete from items where id = 12;
                alter table items attach partition high for values from (20) to (30); update items set id = 22 where id = 13""");
        follow("items");
        change("update high set name = 'f'; insert into items values (14, 'g')");
        follow("items");
        change("truncate mid");
        catchUp("items");
        change("alter table items detach partition high");
        catchUp("items");
    }

    @Test
    void aTableMayLeaveThePatternAndComeBack() throws SQLException {
        change(ITEMS + "; create table other(id int primary key); insert into other values (1)");
        String all = task;
        catchUp("items", "other");
        task = all.replace("'*'", "'items'");
        change("insert into other values (2)");
        follow("items");
        assertThat(Sql.texts(source, "select tablename from pg_publication_tables"))
                .containsExactly("items");
        task = all;
        change("delete from other where id = 1");
        follow("items", "other");
    }

    @Test
    void aNewTableWaitsForWhatWasWrittenBeforeItWasPublished() throws SQLException {
        change(ITEMS);
        catchUp("items");
        change("create table other(id int primary key)");
        try (Connection late = DriverManager.getConnection(sourceUrl)) {
            late.setAutoCommit(false);
            Sql.execute(late, "insert into other values (1)");
            try (Running run = new Running(project, this::run)) {
                run.until(
                        "it waits",
                        () -> Sql.hasRows(
                                source,
                                "select from pg_stat_activity where query like 'SELECT DISTINCT virtualtransaction%'"));
                change("insert into other values (2)");
                late.commit();
                run.result().succeeds();
            }
        }
        follow("items", "other");
    }

    /** The table would look empty to a snapshot that was taken while it was being rewritten. */
    @Test
    void aRunWaitsForATableThatIsBeingRefilled() throws SQLException {
        change(ITEMS);
        catchUp("items");
        change("update items set name = 'x'");
        try (Connection late = DriverManager.getConnection(sourceUrl)) {
            late.setAutoCommit(false);
            Sql.execute(late, "truncate items; insert into items values (2, 'y')");
            try (Running run = new Running(project, this::run)) {
                run.until("it waits", () -> Sql.hasRows(source, "select from pg_locks where not granted"));
                late.commit();
                run.result().succeeds();
            }
        }
        assertThat(rows(target, "items")).containsExactly("(2,y)");
    }

    @Test
    void aTransactionArrivesWholeOnceItHasCommitted() throws SQLException {
        change(ITEMS);
        catchUp("items");
        try (Connection late = DriverManager.getConnection(sourceUrl)) {
            late.setAutoCommit(false);
            Sql.execute(late, "insert into items values (4, 'late')");
            change("set synchronous_commit = off; insert into items values (5, 'not yet on disk')");
            follow("items");
            Sql.execute(late, "delete from items where id = 2");
            late.commit();
        }
        follow("items");
    }

    @Test
    void theTargetsForeignKeysAcceptTheOrder() throws SQLException {
        String tables = """
                create table items(id int primary key, name text unique);
                create table a_line(id int primary key, item int not null references items)""";
        change(tables + "; insert into items values (1, 'a'), (2, 'b'); insert into a_line values (1, 2), (2, 2)");
        Sql.execute(target, tables);
        catchUp("items", "a_line");
        change("""
                insert into items values (3, 'c'); update a_line set item = 3 where id = 1; delete from a_line where id = 2;
                delete from items where id = 2""");
        follow("items", "a_line");
        change("alter table items add note text default 'x'");
        catchUp("items", "a_line");
    }

    @Test
    void aUniqueValueMayPassToAnotherRow() throws SQLException {
        change(ITEMS);
        catchUp("items");
        Sql.execute(target, "alter table items add unique (name)");
        change("update items set id = 4 where id = 3");
        follow("items");
    }

    @Test
    void aTableMayHaveItsOwnNameKeyRowsColumnsAndCursor() throws SQLException {
        task = task.replace("/>", """
                ><table name='items' as='kept' key='code' columns='code, name' where="name &lt;> 'hidden'"/>
                <table name='events' cursor='id'/></replicate>""");
        change("""
                create table items(id int primary key, code int not null, name text); alter table items replica identity full;
                insert into items values (1, 10, 'a'), (2, 20, 'b'), (3, 30, 'hidden'), (4, 40, 'd');
                create table events(id int primary key); insert into events values (1)""");
        catchUp("events");
        Sql.execute(target, "update kept set name = 'mine' where code = 10");
        change("""
                update items set name = 'hidden' where id = 2; update items set name = 'c' where id = 3;
                update items set code = 41 where id = 4; insert into events values (2)""");
        catchUp("events");
        assertThat(rows(target, "kept")).containsExactly("(10,mine)", "(30,c)", "(41,d)");
        task = task.replace("&lt;>", "=");
        run().succeeds();
        assertThat(rows(target, "kept")).containsExactly("(20,hidden)");
    }

    @Test
    void rowsStayIfDeletesIsOff() throws SQLException {
        task = task.replace("/>", " deletes='false'/>");
        change(ITEMS);
        catchUp("items");
        change("delete from items where id = 2; insert into items values (4, 'd')");
        run().succeeds();
        change("truncate items; insert into items values (1, 'e')");
        run().succeeds();
        assertThat(rows(target, "items")).containsExactly("(1,e)", "(2,b)", "(3,c)", "(4,d)");
    }

    @Test
    void aTargetThatWasDroppedOrEmptiedIsFilledAgain() throws SQLException {
        change(ITEMS);
        catchUp("items");
        Sql.execute(target, "drop table items");
        catchUp("items");
        Sql.execute(target, "delete from items");
        catchUp("items");
    }
}
