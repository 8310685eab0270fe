package dev.tributary.jdbc.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table with a trigger takes a statement for each row, and its twin without one must end up the same. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_POSTGRESQL", matches = ".+")
@Tag("slow")
class PostgresBulkChangeTest extends DatabaseFixture {
    private static final String COLUMNS =
            "id int32; code string; note string; amount decimal(9,2); ratio float64; seen timestamptz; flag boolean";
    private static final List<String> NOTES =
            List.of("", "\"\"", "NULL", "\"a,\"\"b\"\"\"", "\\", "{x}", " é😀 ", "\"a\nb\"", "'; --");

    @Override
    String emptyDatabase() throws SQLException {
        String server = System.getenv("ETL_TEST_POSTGRESQL");
        String own = "t" + UUID.randomUUID().toString().replace("-", "");
        ServerContract.execute(server, "create schema " + own);
        return server + "&currentSchema=" + own;
    }

    @Override
    String identity() {
        return "serial primary key";
    }

    @ParameterizedTest
    @CsvSource({"upsert, id", "update, id", "delete, id", "upsert, 'code, id'", "update, code", "delete, code"})
    void manyRowsAtOnceGiveWhatOneAtATimeGives(String mode, String key) {
        sql("""
                create table bulk(id serial, code char(6), note varchar(9), amount numeric(9,2) check (amount <> 7),
                  ratio float4, seen timestamptz, flag bool, how text default 'new');
                create index on bulk(id);
                create table single(like bulk including all);
                create trigger idle before update on single for each row execute function suppress_redundant_updates_trigger();
                alter table single disable trigger idle""");
        String before = lines(new Random(1)).replace(",7.00,", ",8.00,");
        String changes = lines(new Random(2));
        String[] outcomes = new String[2];
        for (String table : List.of("bulk", "single")) {
            load(COLUMNS, before, "table='" + table + "'").succeeds();
            String log = flow(rows("in", COLUMNS, changes)
                            + destination("name='load' on-error='redirect' table='%s' mode='%s' key='%s'"
                                    .formatted(table, mode, key))
                            + "<csv-destination input='load.error' path='refused.csv' columns='id, error_column'/>")
                    .succeeds()
                    .log();
            outcomes[table.equals("bulk") ? 0 : 1] = project.read("refused.csv")
                    + log.lines()
                            .filter(line -> line.matches(".*rows (updated|inserted|whose).*"))
                            .toList()
                    + read("table='" + table + "' order-by='id, code, note, amount, ratio, seen, flag'", COLUMNS);
        }
        assertThat(outcomes[0]).isEqualTo(outcomes[1]);
    }

    private static String lines(Random random) {
        return IntStream.range(0, 3000)
                .mapToObj(row -> {
                    int id = row / 100 == 7 ? row % 5 : random.nextInt(9000);
                    return id + ",k" + id % 8000 + " ".repeat(random.nextInt(2)) + ","
                            + NOTES.get(random.nextInt(NOTES.size()))
                            + "," + random.nextInt(500) + ".00,"
                            + List.of("", "0.1", "-2.5E10", "NaN").get(random.nextInt(4))
                            + ",2024-01-31 13:05:0" + row % 10 + ".25+01:00," + random.nextBoolean() + "\n";
                })
                .collect(joining());
    }

    /** Rows that one statement wrote have the same command number. */
    @Test
    void manyRowsTakeFewStatements() {
        sql("create table t(id int primary key, n int); insert into t select generate_series(1, 500), 0");
        load(ID_N, numbered(1, 1000, id -> "1"), "table='t' mode='upsert' key='id'")
                .succeeds();
        flow("<jdbc-source connection='db'><query>select count(distinct cmin::text) n from t</query></jdbc-source><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("n\n2\n");
    }

    @Test
    void aUniqueValueIsRefusedUntilItsRowHasGivenItUp() {
        sql("create table t(id int, n int unique); insert into t select n, n from generate_series(200, 1, -1) n");
        assertThat(refused(
                                ID_N,
                                numbered(1, 200, id -> String.valueOf(id + 1)),
                                "table='t' mode='update' key='id'",
                                "id")
                        .lines())
                .hasSize(199);
    }
}
