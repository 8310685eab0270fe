package dev.tributary.jdbc.lookup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tributary.testing.Derby;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cache modes on each embedded database, and on the servers that the environment names. */
@Tag("slow")
class EveryDatabaseLookupTest {
    private static final List<String> MODES = List.of("full", "partial", "none");

    /** A type, two values that the table has, and one that it has not. */
    private static final List<List<String>> KEYS = List.of(
            List.of("int32", "-1", "7", "8"),
            List.of("int64", "9007199254740993", "0", "9007199254740992"),
            List.of("decimal(9,2)", "1.10", "-0.01", "1.11"),
            List.of("float64", "0.1", "0.3", "0.30000000000000004"),
            List.of("string(20)", "ab", "it's", "AB"),
            List.of("string(20)", "é", "a", "a "),
            List.of("string(20)", "x", "?", "😀"),
            List.of("string(20)", "x", "a", "a\u0000"),
            List.of("date", "2024-02-29", "1969-12-31", "2024-03-01"),
            List.of("timestamp", "2024-03-31 02:30:00", "2024-01-01 00:00:00", "2024-03-31 02:30:00.0000001"),
            List.of("binary", "00ff", "01", "0100"),
            List.of(
                    "uuid",
                    "123e4567-e89b-12d3-a456-426614174000",
                    "00000000-0000-0000-0000-000000000001",
                    "00000000-0000-0000-0000-000000000002"));

    @TempDir
    Path folder;

    private final String table = "lookup_" + Long.toHexString(System.nanoTime());

    static Stream<String> urls() {
        String mariaDb = System.getenv("ETL_TEST_MARIADB");
        return Stream.of(
                        "jdbc:h2:./db;IGNORECASE=TRUE",
                        "jdbc:sqlite:db",
                        "jdbc:ucanaccess://db.accdb",
                        "jdbc:duckdb:db.duckdb",
                        Derby.emptyDatabase(),
                        System.getenv("ETL_TEST_POSTGRESQL"),
                        mariaDb,
                        mariaDb == null
                                ? null
                                : mariaDb.replace(":mariadb:", ":mysql:").replace("=disable&", "=DISABLED&"))
                .filter(Objects::nonNull);
    }

    private Result run(Project project, String url, String tasks) {
        return project.runPackage("<jdbc-connection name='db' url='" + url.replace("&", "&amp;") + "'/>"
                + tasks.replace("TABLE_NAME", table) + "<sql connection='db'>DROP TABLE " + table + "</sql>");
    }

    @ParameterizedTest(name = "database {index}")
    @MethodSource("urls")
    void everyTypeOfKeyGivesOneAnswer(String url) {
        StringBuilder columns = new StringBuilder("<column name='n' type='int32'/>");
        StringBuilder lookups = new StringBuilder();
        for (int key = 0; key < KEYS.size(); key++) {
            columns.append("<column name='k%d' type='%s'/>"
                    .formatted(key, KEYS.get(key).get(0)));
            for (String mode : MODES) {
                lookups.append(
                        "<lookup connection='db' table='TABLE_NAME' cache='%s' on='k%d%s' columns='n as %s%d' no-match='ignore'>"
                                .formatted(mode, key, key % 2 == 0 ? "" : ", k0", mode, key));
                lookups.append("COLUMNS</lookup>");
            }
        }
        String source = "<csv-source path='%s.csv' header='false'>COLUMNS</csv-source>";
        String tasks = "<dataflow>" + source.formatted("known")
                + "<jdbc-destination connection='db' table='TABLE_NAME' create='true'/></dataflow>" + "<dataflow>"
                + source.formatted("in") + lookups + "<csv-destination path='out.csv' header='false'/></dataflow>";
        Project project = new Project(folder)
                .write("known.csv", row(1) + row(2))
                .write("in.csv", row(2) + row(3).replace(",8,", ",7,") + row(1));
        run(project, url, tasks.replace("COLUMNS", columns)).succeeds();
        int lookupCount = KEYS.size() * MODES.size();
        assertThat(project.read("out.csv").lines().map(line -> line.split(",", KEYS.size() + 2)[KEYS.size() + 1] + ","))
                .containsExactly(
                        "2,".repeat(lookupCount), "2,2,2," + ",".repeat(lookupCount - 3), "1,".repeat(lookupCount));
    }

    private static String row(int number) {
        return KEYS.stream().map(key -> key.get(number)).collect(joining(",", number + ",", "\n"));
    }

    @ParameterizedTest(name = "database {index}")
    @MethodSource("urls")
    void rowsThatTheFlowAddsAreNotSeen(String url) {
        Project project = new Project(folder).cramped().write("in.csv", "Id\n" + "1\n2\n3\n".repeat(20));
        for (String mode : MODES) {
            run(project, url, """
                    <sql connection='db'>CREATE TABLE TABLE_NAME (Id INT); INSERT INTO TABLE_NAME VALUES (2)</sql>
                    <dataflow>
                      <csv-source path='in.csv'><column name='Id' type='int32'/></csv-source>
                      <lookup name='find' connection='db' table='TABLE_NAME' cache='%s' on='Id' no-match='redirect'/>
                      <jdbc-destination input='find.no-match' connection='db' table='TABLE_NAME'/>
                      <csv-destination input='find' path='out.csv'/>
                    </dataflow>""".formatted(mode)).succeeds("40 rows  find.no-match");
            assertThat(project.read("out.csv")).isEqualTo("Id\n" + "2\n".repeat(20));
        }
    }

    @ParameterizedTest(name = "database {index}")
    @MethodSource("urls")
    void theSpacesThatFillACharAreNoPartOfIt(String url) {
        assumeFalse(url.matches("jdbc:(sqlite|ucanaccess|duckdb):.*"), "it does not pad");
        Project project = new Project(folder).write("in.csv", "Id\nA\nA \nA   \nB\n");
        for (String mode : MODES) {
            run(project, url, """
                    <sql connection='db'>CREATE TABLE TABLE_NAME (Id CHAR(4), City CHAR(9)); INSERT INTO TABLE_NAME VALUES ('A', 'Oslo')</sql>
                    <dataflow>
                      <csv-source path='in.csv'/>
                      <lookup connection='db' table='TABLE_NAME' cache='%s' on='Id' no-match='ignore'/>
                      <csv-destination path='out.csv' header='false'/>
                      <jdbc-source connection='db' table='TABLE_NAME'/>
                      <csv-destination path='all.csv' header='false'/>
                    </dataflow>""".formatted(mode)).succeeds();
            assertThat(project.read("out.csv")).isEqualTo("A,Oslo\nA ,Oslo\nA   ,Oslo\nB,\n");
            assertThat(project.read("all.csv")).isEqualTo("A,Oslo\n");
        }
    }
}
