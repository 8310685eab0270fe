package dev.tributary.jdbc.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Fuzz;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rows come, whatever the database. */
class CursorTest extends CursorFixture {
    private static final String BY_TIME = "table='t' cursor='at' order-by='id' ";
    private static final String BY_ID = "table='t' cursor='id' order-by='id' ";
    private static final String ID = declare("id int32");
    private static final String ID_V = declare("id int32; v string");

    @BeforeEach
    void create() {
        sql("create table t(id bigint, v varchar(20), at timestamp(9))");
    }

    /** Rows from "1 a 10:00", on one day. */
    private void add(String... rows) {
        sql(Stream.of(rows)
                .map(row -> row.split(" "))
                .map(row -> "insert into t values (%s, '%s', %s)"
                        .formatted(row[0], row[1], row.length < 3 ? null : "'2024-01-01 " + row[2] + ":00'"))
                .toArray(String[]::new));
    }

    private Map<Path, String> stored() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(project.folder().resolve(".etl"))) {
            for (Path file :
                    all.filter(one -> one.toString().endsWith(".state")).toList()) {
                files.put(file, Files.readString(file));
            }
        }
        assertThat(files).isNotEmpty();
        return files;
    }

    @Test
    void boundaryAndLateRowsComeOnce() throws IOException {
        add("1 a 08:00", "2 secret-text 10:00");
        assertThat(night(BY_TIME, ID_V)).isEqualTo("1,a 2,secret-text");
        add("3 c 10:00", "4 d 09:00", "5 e 08:59");
        assertThat(night(BY_TIME, ID_V)).isEqualTo("3,c 4,d");
        assertThat(log).contains("read from at 2024-01-01 09:00:00 on; the cursor stays at 2024-01-01 10:00:00");
        Map<Path, String> before = stored();
        assertThat(night(BY_TIME, ID_V)).isEmpty();
        assertThat(stored()).isEqualTo(before);
        state(List.of(), List.of()).succeeds("at is 2024-01-01 10:00:00");
    }

    @Test
    void changedRowsComeAgainAndEqualOnesAreCounted() {
        add("1 a 10:00", "1 a 10:00");
        assertThat(night(BY_ID, ID_V)).isEqualTo("1,a 1,a");
        add("1 a 10:00");
        assertThat(night(BY_ID, ID_V)).isEqualTo("1,a");
        for (String value : List.of("b", "a")) {
            sql("update t set v = '" + value + "'");
            assertThat(night(BY_ID, ID_V)).isEqualTo("1,V 1,V 1,V".replace("V", value));
        }
        sql("update t set at = null");
        assertThat(night(BY_ID, ID_V)).isEmpty();
    }

    @Test
    void aBadRowIsReportedOnceAndComesWhenCorrected() {
        String source = BY_TIME + "on-error='redirect'";
        String numbers = declare("id int32; v int32");
        add("1 1 10:00");
        night(source, numbers);
        add("2 x 10:00", "3 3", "4 y 10:00");
        assertThat(night(source, numbers)).isEmpty();
        assertThat(project.read("bad.csv").lines()).hasSize(3).contains("required,\"3,3\"");
        assertThat(night(source, numbers)).isEmpty();
        assertThat(project.read("bad.csv")).isEmpty();
        sql("update t set v = '2' where id = 2", "update t set at = '2024-01-01 10:00:00' where id = 3");
        assertThat(night(source, numbers)).isEqualTo("2,2 3,3");
        assertThat(night(source, ID_V)).isEqualTo("4,y");
    }

    @Test
    void aNullCursorStopsALaterRunOrIsIgnoredOnce() {
        String columns = declare("id int32; at timestamp");
        add("1 a 10:00");
        night(BY_TIME, columns);
        add("2 b");
        run(flow(BY_TIME, columns)).fails("column \"at\": it is the cursor, but has no value");
        assertThat(night(BY_TIME + "on-error='ignore'", columns)).isEqualTo("2,");
        add("3 c 23:00");
        assertThat(night(BY_TIME + "on-error='ignore'", columns)).isEqualTo("3,2024-01-01 23:00:00");
        assertThat(night(BY_TIME + "on-error='ignore'", columns)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id int32                         | id int32; v string
            id int32; v string; at timestamp | id int32
            id int32; v string               | v string; id int64
            id string; v string; at string   | id int32; v int32; at timestamp
            id int32; v int32                | id decimal(30,2); v string
            id float64; v int32              | id int32; v float64
            """)
    void aChangeOfColumnsNeitherDoublesNorLoses(String before, String after) {
        String source = "cursor='at2' ";
        String rows = query("select id, v, at, at at2 from t order by id desc");
        add("1 007 10:00", "2 8 10:00");
        night(source, rows + declare(before));
        add("3 9 10:00");
        String given = night(source, rows + declare(after));
        assertThat(given).matches("(9,)?3([.,].*)?").doesNotContain(" 2,", " 1,");
        assertThat(project.read("out.csv")).hasLineCount(1);
        assertThat(night(source, rows + declare(after))).isEmpty();
    }

    @Test
    void aTableMayGainAndLoseColumns() {
        add("1 a 10:00", "2 b 10:00");
        night(BY_TIME, "");
        sql("alter table t drop column v", "alter table t add n int default 5", "update t set id = 4 where id = 2");
        assertThat(night(BY_TIME, "")).isEqualTo("4,2024-01-01 10:00:00,5");
    }

    @Test
    void lagMayChange() {
        add("1 a 05:00", "2 b 09:30", "3 c 10:00");
        night(BY_TIME, ID);
        assertThat(night(BY_TIME + "lag='1d'", ID)).isEmpty();
        add("4 d 05:00");
        assertThat(night(BY_TIME + "lag='1d'", ID)).isEqualTo("4");
        add("5 e 06:00");
        assertThat(night(BY_TIME + "lag='0'", ID)).isEqualTo("5");
        add("6 f 10:00");
        assertThat(night(BY_TIME + "lag='0'", ID)).isEqualTo("6");
        assertThat(night(BY_TIME, ID)).isEmpty();
    }

    @Test
    void startBindsTheFirstRunAndSetRewinds() {
        add("1 a", "2 b", "3 c");
        assertThat(night(BY_ID + "start='2'", ID)).isEqualTo("2 3");
        assertThat(night(BY_ID + "start='0'", ID)).isEmpty();
        set("2024-01-01").isInvalid("is not a number");
        set("3").succeeds();
        assertThat(night(BY_ID, ID)).isEqualTo("3");
        set("1").succeeds();
        assertThat(night(BY_ID, ID)).isEqualTo("1 2 3");
        assertThat(night(BY_ID, ID)).isEmpty();
        state(List.of("s"), List.of()).succeeds();
        assertThat(night(BY_ID + "start='3'", ID)).isEqualTo("3");
    }

    @Test
    void aRowFarAheadHidesNothing() {
        add("1 a 10:00");
        sql("insert into t values (2, 'b', '9999-12-31 23:59:59.999999999')");
        assertThat(night(BY_TIME, ID)).isEqualTo("1 2");
        assertThat(log).contains("is far in the future");
        add("3 c 11:00");
        assertThat(night(BY_TIME, ID)).isEqualTo("3");
    }

    @Test
    void numbersGoToTheirLimits() {
        String id = declare("id int64");
        add(Long.MIN_VALUE + " a");
        assertThat(night(BY_ID, id)).isEqualTo("" + Long.MIN_VALUE);
        add("1 a", Long.MAX_VALUE + " b");
        assertThat(night(BY_ID, id)).isEqualTo("1 " + Long.MAX_VALUE);
        assertThat(log).contains("far above the other values");
        add("2 c");
        assertThat(night(BY_ID, id)).isEqualTo("2");
        sql("insert into t(id) select " + Long.MAX_VALUE + " - x from system_range(1, 200)");
        assertThat(night(BY_ID + "lag='0'", id).split(" ", -1)).hasSize(200);
        assertThat(log).contains("has leapt from 2 to " + Long.MAX_VALUE);
        assertThat(night(BY_ID + "lag='0'", id)).isEmpty();
    }

    @Test
    void anotherSourceUnderTheSameNameStops() {
        add("1 a 10:00");
        night(BY_TIME, ID);
        run(flow(BY_ID, ID)).fails("follows the column at, not id", "--reset s");
        sql("create table u as select * from t");
        run(flow(BY_TIME.replace("'t'", "'u'"), ID)).fails("\"T\", not", "\"U\"");
        assertThat(night(BY_TIME.replace("'t'", "'public.T'"), ID)).isEmpty();
        assertThat(night("cursor='at'", query("select * from t") + ID)).isEmpty();

        url = url.replace("mem:", "mem:other");
        create();
        add("7 z 03:00");
        run(flow(BY_TIME, ID)).fails("another address");
        add("1 a 10:00");
        assertThat(night(BY_TIME, ID)).isEmpty();
        sql("delete from t where id = 1");
        night(BY_TIME, ID);
        assertThat(log).contains("If the source was restored");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            table='t_${row.tenant}' |
                                | <query>select * from t where v = :row.tenant</query>
                                | <query expression='&quot;select * from t_&quot; + @[row.tenant]'/>
            """)
    void eachTenantHasACursor(String table, String query) {
        String loop =
                "<foreach-row variable='row'><rows><jdbc-source connection='db'><query>select distinct v tenant from t order by 1</query>"
                        + declare("tenant string") + "</jdbc-source></rows>"
                        + flow((table == null ? "" : table) + " cursor='id' lag='0'", (query == null ? "" : query) + ID)
                                .replace("path=", "mode='append' path=")
                        + "</foreach-row>";
        sql("create view t_a as select * from t where v = 'a'", "create view t_b as select * from t where v = 'b'");
        add("9 a", "1 b");
        run(loop).succeeds();
        add("2 b");
        run(loop.replace("select * from t where", "select id from t where")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("9\n1\n2\n");
        state(List.of(), List.of()).succeeds("s[a]", "s[b]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lag='1h'                                     | lag does nothing without a cursor
            cursor=' '                                   | cursor is empty
            cursor='v'                                   | is a string, but must be a number
            cursor='id' lag='1h'                         | does not suit a cursor that is a number
            cursor='id' lag='-1'                         | does not suit
            cursor='day' lag='3'                         | Write it like 1d
            cursor='id' start='2024-01-01'               | is not a number
            cursor='at' start='2024-01-01 10:00+02:00'   | has a zone
            cursor='other' lag='soon'                    | does not suit
            cursor='other' start='yesterday'             | is not a number, a date or a timestamp
            cursor='other' start='5' lag='1h'            | does not suit
            """)
    void badAttributesAreFoundWithoutAServer(String attributes, String message) {
        project.validatePackage(connection()
                        + flow("table='none' " + attributes, declare("id int32; v string; at timestamp; day date")))
                .isInvalid(message);
    }

    @Test
    void eachDatabaseOfALoopHasACursor() {
        String shared = url;
        for (String tenant : List.of("9", "1")) {
            url = shared.replace("mem:", "mem:" + tenant);
            create();
            add(tenant + " a");
        }
        project.write("tenants.csv", "n\n9\n1\n");
        url = shared.replace("mem:", "mem:${tenant}");
        String loop =
                "<variable name='tenant' value='0'/><foreach-row variable='row'><rows><csv-source path='tenants.csv'/></rows><set variable='tenant'>@[row.n]</set>"
                        + flow(BY_ID + "lag='0'", ID).replace("path=", "mode='append' path=") + "</foreach-row>";
        run(loop).succeeds();
        run(loop).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("9\n1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select id from t order by id limit 1                | true
            select top (5) id from t                            | true
            select id from t fetch first row only               | true
            select top 100 percent id from t order by id        | false
            select id from t where id > (select 1 limit 1)      | false
            """)
    void aLimitWouldStallTheCursor(String sql, boolean isRefused) {
        Result result = project.validatePackage(connection() + flow("cursor='id'", query(sql) + ID));
        if (isRefused) {
            result.isInvalid("Remove LIMIT, TOP or FETCH");
        } else {
            result.succeeds();
        }
    }

    @Test
    void aValueThatSeemsSecretIsNotStored() throws IOException {
        add("1 a");
        run("<parameter name='api_key' default='Sk9live777'/>"
                        + flow("cursor='id'", query("select id from t where v <> :api_key") + ID))
                .succeeds();
        assertThat(stored().toString()).doesNotContain("Sk9live777");
    }

    @Test
    void stateHoldsOnlyTheWindow() throws IOException {
        List<Integer> sizes = new ArrayList<>();
        for (int night = 0; night < 3; night++) {
            sql("insert into t(id) select x + " + night * 5000 + " from system_range(1, 5000)");
            night(BY_ID + "lag='10'", ID);
            sizes.add(stored().values().stream().mapToInt(String::length).sum());
        }
        assertThat(sizes).allMatch(size -> size < 1500);
    }

    /** The sample has "a" at 10:00 twice, a row with no time, and one whose id was refused. */
    @Test
    void stateOfFormatOneStillOpens() throws IOException {
        String source = BY_TIME + "on-error='redirect'";
        add("1 a 10:00", "1 a 10:00", "2 b", "3000000000 c 10:00");
        night(source, ID_V);
        Path file = stored().keySet().iterator().next();
        add("1 a 10:00", "4 d 09:30");
        for (String columns : List.of(ID_V, ID)) {
            try (InputStream sample = getClass().getResourceAsStream("/state-1/cursor.state")) {
                Files.copy(sample, file, StandardCopyOption.REPLACE_EXISTING);
            }
            assertThat(night(source, columns)).isEqualTo(columns.equals(ID) ? "1 4" : "1,a 4,d");
            assertThat(project.read("bad.csv")).isEmpty();
        }
    }

    @Test
    void aLargeWindowLosesOnlyOneColumnAtATime() {
        sql("insert into t select x, 'a', '2024-01-01' from system_range(1, 90000)");
        String source = "table='t' cursor='at'";
        night(source, declare("id int32; v string; at timestamp"));
        add("0 a 00:00");
        run(flow(source, ID)).fails("2 columns of s have gone", "at most 1 for each run");
        assertThat(night(source, ID_V)).isEqualTo("0,a");
    }

    /** The model: a run gives the rows that the last run did not see, as long as none is later than the lag. */
    @Test
    void randomChangesAgreeWithAModel() {
        Fuzz.run(3, (random, own) -> {
            project = own.withRandomLimits(random);
            sql("delete from t");
            List<String> before = new ArrayList<>();
            int highest = 0;
            for (int night = 0; night < 8; night++) {
                List<String> changes = new ArrayList<>();
                int lowest = Math.max(0, highest - 20);
                for (int left = random.nextInt(60); left >= 0; left--) {
                    int id = lowest + random.nextInt(21 + night % 3 * 15);
                    boolean inserts = left == 0 || random.nextBoolean();
                    highest = inserts ? Math.max(highest, id) : highest;
                    changes.add((inserts ? "insert into t(v, id) values (%d, %d)" : "update t set v = %d where id = %d")
                            .formatted(random.nextInt(2), id));
                }
                sql(String.join(";", changes));
                own.write("all.xml", "<package>" + connection() + flow("table='t'", ID_V) + "</package>")
                        .run("all.xml")
                        .succeeds();
                List<String> all = own.read("out.csv").lines().toList();
                List<String> expected = new ArrayList<>(all);
                before.forEach(expected::remove);
                Files.delete(own.folder().resolve("out.csv"));
                night("table='t' cursor='id' lag='20'", ID_V);
                assertThat(own.read("out.csv").lines()).containsExactlyInAnyOrderElementsOf(expected);
                before = all;
            }
        });
    }
}
