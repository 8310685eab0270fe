package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.h2.tools.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables on an H2 server, which tasks reach over loopback as they would any other. */
@ExtendWith(OneSpark.class)
class TablesTest {
    private static final String ITEMS = """
            <jdbc-source name="items" connection="db" table="items" on-error="redirect" %s>
              <column name="id" type="int64"/><column name="size" type="int32"/>
            </jdbc-source>
            """;

    @TempDir
    Path folder;

    private Server server;
    private String connection;

    @BeforeEach
    void startServer() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        server = Server.createTcpServer("-tcpPort", "0", "-ifNotExists", "-baseDir", folder.toString())
                .start();
        connection = "<jdbc-connection name=\"db\" url=\"jdbc:h2:tcp://127.0.0.1:" + server.getPort()
                + "/db\" user=\"sa\" password=\"opensesame\"/>";
        SparkRun.embedded(folder, connection + """
                <sql connection="db">
                  create table items(id bigint primary key, size varchar);
                  insert into items select x * x * x - 50, case when mod(x, 40) = 0 then 'big' else cast(mod(x, 11) as varchar) end from system_range(1, 300);
                  insert into items values (-9223372036854775808, '1'), (9223372036854775807, '2');
                  create table copies(id bigint primary key, size int check (size &lt; 10));
                </sql>
                """).succeeds();
    }

    @AfterEach
    void stopServer() {
        server.stop();
    }

    @Test
    void aTableIsReadInRangesAndItsRowsKeepTheirNumbers() {
        String flow = connection + "<dataflow>" + ITEMS.formatted("") + """
                <csv-destination path="out/items%s/><csv-destination input="items.error" path="out/bad.csv"/></dataflow>
                """;

        assertThat(SparkRun.onBoth(folder, flow.formatted(".csv\""), SparkRun.TINY)
                        .succeeds()
                        .text())
                .doesNotContain("cannot be spread");
        assertThat(SparkRun.onSpark(folder, flow.formatted("\" parts=\"true\""), SparkRun.TINY)
                        .succeeds()
                        .files())
                .containsKey("items/part-00004.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "case when x > 350 then x else cast(power(1.1, x + 100) as bigint) end"})
    void aTableIsCutIntoNoMoreThanAFewDozenRanges(String key) {
        // By their size alone, these rows would make a hundred parts.
        SparkRun run = SparkRun.onSpark(folder, connection + """
                <sql connection="db">create table many(id bigint primary key) as select %s from system_range(1, 9600)</sql>
                <dataflow><jdbc-source connection="db" table="many"/><csv-destination path="out/many" parts="true" header="false"/></dataflow>
                """.formatted(key), SparkRun.TINY)
                .succeeds();

        assertThat(run.files()).hasSizeBetween(12, 36);
        assertThat(String.join("", run.files().values())).hasLineCount(9600);
    }

    @Test
    void anOrderIsMadeByAShuffleAndATableServesALookup() {
        SparkRun.onBoth(
                        folder,
                        connection + "<dataflow>" + ITEMS.formatted("order-by=\"size desc, id\"") + """
                <lookup connection="db" table="items" on="id" columns="size as text"/>
                <csv-destination path="out/items.csv"/><discard input="items.error"/></dataflow>
                """,
                        SparkRun.TINY)
                .succeeds();
    }

    @Test
    void aTableIsWrittenInOneTransaction() {
        String load = connection + "<dataflow>" + ITEMS.formatted("") + "<discard input=\"items.error\"/>%s</dataflow>";
        String dump =
                "<dataflow><jdbc-source connection=\"db\" table=\"copies\"/><csv-destination path=\"out/copies.csv\"/></dataflow>";

        SparkRun.onSpark(
                        folder,
                        load.formatted("<jdbc-destination input=\"items\" connection=\"db\" table=\"copies\"/>"),
                        SparkRun.TINY)
                .failsWith("table COPIES refused the row");
        assertThat(SparkRun.onSpark(folder, connection + dump, SparkRun.TINY)
                        .succeeds()
                        .files())
                .containsEntry("copies.csv", "ID,SIZE\n");

        SparkRun.onBoth(folder, load.formatted("""
                <jdbc-destination name="copy" input="items" connection="db" table="copies" mode="replace" on-error="redirect"/>
                <lookup input="copy.error" reference="items" on="id" columns="size as same"/><csv-destination path="out/refused.csv"/>
                """) + dump, SparkRun.TINY).succeeds();
    }

    @Test
    void tasksConnectThroughTheDialectOfAnExtension() {
        SparkRun.embedded(folder, connection + """
                <sql connection="db">create schema shop; create table shop.stock(id bigint primary key) as select x from system_range(1, 900)</sql>
                """).succeeds();
        SparkRun run = SparkRun.onBoth(folder, connection.replace("jdbc:h2:", "jdbc:shop:") + """
                <dataflow><jdbc-source connection="db" table="stock"/><csv-destination path="out/stock.csv"/></dataflow>
                """, SparkRun.TINY)
                .succeeds();

        assertThat(run.text()).contains("900 rows", "on Spark").doesNotContain("cannot be spread");
    }

    @Test
    void aTableWithoutAKeyIsReadOnTheDriver() {
        SparkRun run = SparkRun.onBoth(folder, connection + """
                <sql connection="db">create table if not exists heap as select size from items</sql>
                <dataflow><jdbc-source connection="db" table="heap"/><csv-destination path="out/heap.csv"/></dataflow>
                """, SparkRun.TINY).succeeds();

        assertThat(run.text()).contains("since table heap has no primary key that begins with an integer");
    }
}
