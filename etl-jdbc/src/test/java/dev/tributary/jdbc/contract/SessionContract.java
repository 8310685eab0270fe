package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.testing.Gate;
import dev.tributary.testing.Running;
import org.junit.jupiter.api.Test;

/** What the connections of a run see of each other, and of other programs. */
abstract class SessionContract extends DatabaseFixture {
    private static final String ORDERS = numbered(1, 300, id -> "1");

    /** Sets the database up for snapshots; false if it has none. */
    boolean allowSnapshots() {
        return false;
    }

    /** A statement that creates a temporary table {@code scratch} for the session alone; empty if there is none. */
    String temporaryTable() {
        return "";
    }

    /** The name by which SQL finds that table. */
    String temporaryName() {
        return "scratch";
    }

    void createOrdersAndLines() {
        assumeTrue(allowSnapshots());
        flow(rows("in", ID_N, ORDERS)
                        + destination("table='orders' create='true' key='id'")
                        + destination("input='in' table='items' create='true' key='id'"))
                .succeeds();
        project.cramped();
    }

    /** Another program changes both tables while the flow is held at its gate. */
    private void runWhileBothChange(String components) {
        runWhileBothChange("%s", components);
    }

    void runWhileBothChange(String tasks, String components) {
        try (Running run = project.start(connection() + tasks.formatted("<dataflow>" + components + "</dataflow>"))) {
            run.at("gate");
            sql("update orders set n = 2; update items set n = 2; insert into items values (301, 2)");
            run.open("gate").result().succeeds();
        }
    }

    @Test
    void twoSourcesSeeOneMoment() {
        createOrdersAndLines();
        runWhileBothChange(source("table='orders' order-by='id'", ID_N) + Gate.afterRows("gate", 1)
                + "<csv-destination path='orders.csv' header='false'/>"
                + "<jdbc-source connection='db' order-by='id'><query>select id, n from items</query>" + declare(ID_N)
                + "</jdbc-source><csv-destination path='items.csv' header='false'/>");
        assertThat(project.read("orders.csv")).isEqualTo(ORDERS);
        assertThat(project.read("items.csv")).isEqualTo(ORDERS);
        assertThat(stored("orders", ID_N)).isEqualTo(numbered(1, 300, id -> "2"));
    }

    @Test
    void sourcesThatAreReadByTurnsSeeOneMoment() {
        createOrdersAndLines();
        runWhileBothChange(source("table='orders' order-by='id'", ID_N) + Gate.afterRows("gate", 1)
                + source("name='i' table='items' order-by='id'", ID_N)
                + "<merge-join left='gate' right='i' type='full' on='id' columns='left.n, right.n as m'/>"
                + "<csv-destination path='both.csv' header='false'/>");
        assertThat(project.read("both.csv")).isEqualTo("1,1\n".repeat(300));
    }

    @Test
    void aLookupByKeySeesTheMomentOfTheSource() {
        createOrdersAndLines();
        runWhileBothChange(source("table='orders' order-by='id'", ID_N) + Gate.afterRows("gate", 100)
                + "<lookup connection='db' table='items' on='id' columns='n as m' cache='none'/>"
                + "<csv-destination path='both.csv' header='false'/>");
        assertThat(project.read("both.csv")).isEqualTo(numbered(1, 300, id -> "1,1"));
    }

    @Test
    void aSourceMayBeReadApart() {
        createOrdersAndLines();
        runWhileBothChange(source("table='orders'", ID_N) + Gate.afterRows("gate", 1) + "<discard/>"
                + source("table='items' order-by='id' snapshot='false'", ID_N)
                + "<csv-destination path='items.csv' header='false'/>");
        assertThat(project.read("items.csv")).isEqualTo(numbered(1, 301, id -> "2"));
    }

    /** With one connection for both, the source's rows wait in a spool while the lookup asks. */
    @Test
    void rowErrorsKeepTheirRowsWhileAnotherReaderHasTheConnection() {
        load(ID_N, numbered(1, 300, id -> id % 100 == 0 ? "1000" : "1"), "table='t' create='true' key='id'")
                .succeeds();
        project.cramped();
        flow(source("name='s' table='t' order-by='id' on-error='redirect'", "id int32; n decimal(3,0)")
                        + "<lookup connection='db' table='t' on='id' columns='n as m' cache='none'/>"
                        + "<csv-destination path='good.csv' header='false'/>"
                        + "<csv-destination input='s.error' path='bad.csv' header='false' columns='error_code, error_text'/>")
                .succeeds();
        assertThat(project.read("good.csv"))
                .isEqualTo(numbered(1, 300, id -> "1,1").replaceAll("\\d00,1,1\n", ""));
        assertThat(project.read("bad.csv").lines())
                .containsExactlyInAnyOrder("overflow,\"100,1000\"", "overflow,\"200,1000\"", "overflow,\"300,1000\"");
    }

    @Test
    void aTemporaryTableEndsWithItsTask() {
        assumeFalse(temporaryTable().isEmpty());
        String task =
                "<sql connection='db'>" + temporaryTable() + "; insert into " + temporaryName() + " values (1)</sql>";
        run(task + task).succeeds();
        run(task + "<sql connection='db'>select * from " + temporaryName() + "</sql>")
                .fails("cannot run the statement");
    }

    /** Gives the lines that a source and a lookup by key saw, as the last task of a transaction. */
    String readInATransactionAfter(String tasks) {
        runWhileBothChange(
                "<sequence transaction='db'>" + tasks + "%s</sequence>",
                source("table='orders' order-by='id'", ID_N) + Gate.afterRows("gate", 100)
                        + "<lookup connection='db' table='items' on='id' columns='n as m' cache='none'/>"
                        + "<csv-destination path='both.csv' header='false'/>");
        return project.read("both.csv");
    }

    @Test
    void theFirstFlowOfATransactionSeesOneMoment() {
        createOrdersAndLines();
        assertThat(readInATransactionAfter("")).isEqualTo(numbered(1, 300, id -> "1,1"));
    }

    @Test
    void twoReadersSeeWhatTheirTransactionHasDone() {
        sql(STOCK);
        run("<sequence transaction='db'><sql connection='db'>update stock set n = 5</sql><dataflow>"
                        + source("table='stock' order-by='id'", ID_N)
                        + "<lookup connection='db' table='stock' on='id' columns='n as m'/>"
                        + "<csv-destination path='both.csv' header='false'/></dataflow></sequence>")
                .succeeds();
        assertThat(project.read("both.csv")).isEqualTo("1,5,5\n2,5,5\n");
    }
}
