package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DuckDbTest extends DatabaseContract {
    @Override
    String emptyDatabase() {
        return "jdbc:duckdb:shop.duckdb";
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
    String identity() {
        sql("create sequence ids");
        return "int default nextval('ids') primary key";
    }

    @Test
    @Override
    @Disabled("no foreign key cascades in DuckDB")
    void replacingDoesNotCascade() {}

    /** It ignores the length of a VARCHAR, and keeps all the text. */
    @Test
    @Override
    void theDatabaseRoundsAndCutsNothing() {
        sql(
                "create table t(id int, price decimal(5,2), n utinyint, f float, s timestamp_s, u timestamp, e enum('a'), j json)");
        String columns = "id int32; price string; n string; f string; s string; u string; e string; j string";
        String good = "1,1.50,255,0.1,2024-01-01 00:00:01,2024-01-01 00:00:00.000001,a,[1]\n";
        String bad = """
                2,1.005,,,,,,
                3,,256,,,,,
                4,,1.5,,,,,
                5,,,0.123456789,,,,
                6,,,,2024-01-01 00:00:00.5,,,
                7,,,,,2024-01-01 00:00:00.0000005,,
                8,,,,,,b,
                9,,,,,,,[1
                """;
        assertThat(refused(columns, good + bad, "table='t'", "error_column")).isEqualTo("price\nn\nn\nf\ns\nu\ne\nj\n");
        assertThat(stored("t", columns)).isEqualTo(good);
    }

    /** Until it commits, a deleted child still refers to its parent. */
    @Test
    @Override
    void parentsAreWrittenBeforeChildrenAndEmptiedAfterThem() {
        sql("create table parent(id int primary key); create table child(id int, n int references parent(id))");
        project.cramped();
        String components = rows("in", ID_N, numbered(1, 20, id -> String.valueOf(21 - id)))
                + destination("table='parent' columns='id' mode='replace'")
                + destination("input='in' table='child' mode='replace'");
        flow(components).succeeds();
        flow(components).fails("foreign key limitations");
        assertThat(stored("child", ID_N).lines()).hasSize(20);
    }

    /** Without savepoints, it cannot. */
    @Test
    @Override
    void aHandledFailureOrAFailedTryUndoesOnlyItsTask() {
        sql(STOCK);
        run("<sequence transaction='db'><sql connection='db'>insert into stock values (3, 0)</sql>"
                        + "<sql connection='db' on-error='handled'>insert into stock values (1, 0)</sql></sequence>")
                .fails("has no savepoints");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    @Override
    void aScriptACommandAndADimensionJoin() {
        sql(STOCK + "; create table dimension(id int, n int)");
        String work = "<sequence transaction='db'><script connection='db' class='" + Restock.class.getName() + "'/>"
                + "<dataflow>" + rows("in", ID_N, "3,1\n")
                + "<sql-command connection='db' must-change='true'>update stock set n = n + :n where id = :id</sql-command></dataflow>"
                + "<dataflow>" + source("table='stock'", ID_N)
                + "<scd connection='db' table='dimension' key='id' type1='n'/></dataflow>";
        run(work + "<fail/></sequence>").fails("on purpose");
        run(work + "</sequence>").succeeds();
        assertThat(stored("dimension", ID_N)).isEqualTo("1,10\n2,20\n3,31\n");
    }

    /** Rows are held back by a query, so the answer is compared with that of a row at a time. */
    @ParameterizedTest
    @ValueSource(strings = {"append", "upsert", "update"})
    void exactlyTheRowsThatBreakAConstraintAreRedirected(String mode) {
        sql("create table known(n int primary key); insert into known select * from range(-5, 580);"
                + " create table t(id int primary key, n int not null unique check (n >= 0) references known(n));"
                + " insert into t select range, range from range(100)");
        Map<Integer, Integer> table = new TreeMap<>();
        IntStream.range(0, 100).forEach(id -> table.put(id, id));
        StringBuilder lines = new StringBuilder();
        StringBuilder rejected = new StringBuilder();
        Random random = new Random(1);
        for (int row = 0; row < 300; row++) {
            int id = random.nextInt(400);
            int n = random.nextInt(-20, 600);
            String line = id + "," + (n < -10 ? "" : n) + "\n";
            lines.append(line);
            if (mode.equals("update") && !table.containsKey(id)) {
                continue;
            }
            boolean isTaken = table.containsValue(n) && table.getOrDefault(id, -1) != n;
            if (n < 0 || n >= 580 || isTaken || (mode.equals("append") && table.containsKey(id))) {
                rejected.append(line);
            } else {
                table.put(id, n);
            }
        }
        assertThat(refused(
                        ID_N,
                        lines.toString(),
                        "table='t' mode='" + mode + (mode.equals("append") ? "'" : "' key='id'"),
                        "id, n"))
                .isEqualTo(rejected.toString());
        assertThat(stored("t", ID_N).lines())
                .containsExactlyElementsOf(table.entrySet().stream()
                        .map(row -> row.getKey() + "," + row.getValue())
                        .toList());
    }

    @Test
    void defaultsIndexesAndReferencesToItselfAreForeseen() {
        sql(
                "create table t(id int primary key, boss int references t(id), name varchar collate nocase, site int default 7,"
                        + " twice int as (id * 2), unique (name, site)); create unique index by_rest on t((id % 10))");
        String columns = "id int32; boss int32; name string";
        assertThat(refused(columns, "1,,a\n2,1,A\n3,4,b\n4,2,a\n11,,c\n5,2,d\n", "table='t'", "id"))
                .isEqualTo("3\n4\n11\n");
        assertThat(refused("id int32", "2\n5\n", "table='t' mode='delete' key='id'", "id"))
                .isEqualTo("2\n");
        assertThat(stored("t", columns)).isEqualTo("1,,a\n2,1,A\n");
    }

    @Test
    void manyKeysAreChangedAtOnce() {
        String columns = "id int32; day date; name string";
        String keyed = "table='t' key='day, name' mode=";
        load(columns, numbered(1, 200, id -> "1582-10-10,k" + id), keyed + "'upsert' create='true'")
                .succeeds();
        load(columns, numbered(1, 300, id -> "1582-10-10,k" + (id + 100)), keyed + "'upsert'")
                .succeeds("rows updated: 100", "rows inserted: 200");
        load(columns, numbered(1, 100, id -> "1582-10-10,k" + id), keyed + "'delete'")
                .succeeds();
        assertThat(stored("t", columns)).isEqualTo(numbered(1, 300, id -> "1582-10-10,k" + (id + 100)));
    }

    @Test
    void aRefusalThatWasNotForeseenEndsTheFlow() {
        sql(STOCK);
        flow(rows("in", ID_N, "3,0\n1,0\n4,0\n")
                        + "<sql-command name='put' connection='db' on-error='redirect'>insert into stock values (:id, :n)</sql-command>"
                        + "<discard input='put.error'/>")
                .fails("Duplicate key", "has no savepoints");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    /** Takes no notice of an error. */
    public static final class Careless implements TaskScript {
        @Override
        public void run(TaskContext context) throws SQLException {
            Sql.execute(context.connection(), "insert into stock values (3, 30)");
            assertThatThrownBy(() -> Sql.execute(context.connection(), "insert into stock values (1, 0)"))
                    .hasMessageContaining("Duplicate key");
        }
    }

    @Test
    void anAbortedTransactionIsNotTakenForCommitted() {
        sql(STOCK);
        run("<script connection='db' class='" + Careless.class.getName() + "'/>")
                .fails("aborted");
    }

    @Test
    void itsOwnTypesKeepTheirValues() {
        sql("""
                create table t as select 18446744073709551615::ubigint a, -1::hugeint b, 0.1::float c, '101'::bit d, [1, 2] e,
                  timestamptz '2024-11-03 05:00:00+00' f, timestamptz '2024-03-10 06:30:00+00' g,
                  timestamp_ns '2024-03-10 02:30:00.0000001' h, timestamp_ms '1969-12-31 23:59:59.5' i, interval 1 day j""");
        flow("<jdbc-source connection='db' table='t'/>" + destination("table='t'"))
                .succeeds();
        flow("<jdbc-source connection='db' table='t'/><csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv"))
                .isEqualTo(
                        ("18446744073709551615,-1,0.1,101,\"[1, 2]\",2024-11-03 05:00:00+00:00,2024-03-10 06:30:00+00:00,"
                                        + "2024-03-10 02:30:00.0000001,1969-12-31 23:59:59.5,1 day\n")
                                .repeat(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date 'infinity'",
                "timestamp '-infinity'",
                "timestamptz 'infinity'",
                "time '24:00:00'",
                "timestamp_ns '2024-01-01 00:00:00.000000001'",
                "timestamp_ns 'infinity'",
                "170141183460469231731687303715884105727::hugeint"
            })
    void aValueThatWeHaveNoneForIsARowError(String value) {
        flow("<jdbc-source connection='db'><query>select " + value + " as v</query></jdbc-source><discard/>")
                .fails("column \"v\"", "on-error");
    }

    @Test
    void aDatabaseInMemoryIsSharedByItsConnections() {
        url = "jdbc:duckdb:";
        run("<sql connection='db'>" + STOCK + "</sql><dataflow>" + source("table='stock'", ID_N)
                        + destination("table='copied' create='true'") + "</dataflow>")
                .succeeds("2 rows changed", "2 rows  jdbc-source");
    }
}
