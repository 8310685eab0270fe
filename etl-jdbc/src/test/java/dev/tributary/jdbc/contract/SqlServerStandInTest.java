package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Gate;
import dev.tributary.testing.Running;
import dev.tributary.testing.tds.SqlError;
import dev.tributary.testing.tds.StandIn;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract on every build, and what only a stand-in can do: fail on demand, and show what it was sent. */
class SqlServerStandInTest extends SqlServerContract {
    @AutoClose
    final StandIn standIn = new StandIn();

    SqlServerStandInTest() throws IOException, SQLException {}

    @Override
    String server() {
        return standIn.url();
    }

    private Stream<StandIn.Received> sent(String part) {
        return standIn.received().stream().filter(received -> received.sql().contains(part));
    }

    /** A deadlock or a lock timeout strikes once, so a row that was sent again would be taken. */
    @ParameterizedTest
    @EnumSource
    void aFaultOfTheServerIsNeverARowError(Writer writer) {
        createTablesFor(writer);
        for (int number : List.of(1205, 1222, 1105, 9002, 3930, 3931)) {
            SqlError error = SqlError.numbered(number);
            assertStruck(writer, 0, error, error.getMessage().replaceFirst("\\.$", ""));
        }
        assertStruck(writer, 0, SqlError.lostConnection(), "was lost");
        if (writer == Writer.BULK_COPY || writer == Writer.INSERT) {
            assertThat(sent("INSERT BULK").findAny().isPresent()).isEqualTo(writer == Writer.BULK_COPY);
        }
    }

    /** The driver reports only a batch's first error, and its later rows may begin another transaction. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DELETE")
    void aRefusalDoesNotHideADeadlockInTheSameBatch(Writer writer) {
        createTablesFor(writer);
        assertStruck(writer, STRUCK - 1, SqlError.numbered(1205), "");
        standIn.finishCallsAfterAnAbort();
        assertStruck(writer, STRUCK - 1, SqlError.numbered(1205), "");
    }

    private void assertStruck(Writer writer, int refused, SqlError error, String reason) {
        for (String tasks : List.of(flowOf(writer, refused), afterOtherWork(flowOf(writer, refused)))) {
            standIn.failAt(STRUCK, error);
            run(tasks).fails(reason);
        }
        assertNothingStored(writer);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SCD")
    void rowsAreRedirectedThoughTheServerTurnsXactAbortOn(Writer writer) {
        standIn.turnOn("XACT_ABORT");
        standIn.turnOn("NOCOUNT");
        aRefusedRowIsStillRedirected(writer);
    }

    @ParameterizedTest
    @EnumSource
    void synapseAndFabricAreSentNoSavepoints(Writer writer) {
        createTablesFor(writer);
        for (int edition : List.of(6, 11)) {
            standIn.beEdition(edition);
            if (writer != Writer.DELETE) {
                run(flowOf(writer, STRUCK)).fails("CHECK constraint");
                assertNothingStored(writer);
            }
        }
        run(afterOtherWork(flowOf(writer, 0))).succeeds();
        assertThat(stored("t", ID_N)).isEqualTo(writer == Writer.DELETE ? "" : numbered(1, 200, id -> "1"));
    }

    /** Against an nvarchar, the server would convert every key of the table. */
    @Test
    void aVarcharKeyIsSentVarchars() {
        String columns = "code string; n int32";
        sql("create table t(code varchar(9) primary key, n int); insert into t values ('a', 0)");
        load(columns, "a,1\né,2\n", "table='t' mode='upsert' key='code'").succeeds();
        flow(rows("in", "code string", "é\n")
                        + "<lookup connection='db' table='t' cache='partial' on='code' columns='n'/>"
                        + "<sql-command connection='db' must-change='true'>update t set n = :n + 1 where code = :code</sql-command>")
                .succeeds();
        flow(rows("in", columns, "a,5\n") + "<scd connection='db' table='t' key='code' type1='n'/>")
                .succeeds();
        run("<parameter name='code' default='é'/><dataflow>" + query("select n from t where code = :code") + OUT
                        + "</dataflow>" + "<sql connection='db'>delete from t where code = :code</sql>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("3\n");
        assertThat(stored("t", columns)).isEqualTo("a,5\n");
        assertThat(standIn.received())
                .filteredOn(received -> received.sql().matches("(?is).*where.*code]? (=|IN)\\W+@P.*"))
                .hasSizeGreaterThanOrEqualTo(5)
                .allSatisfy(received ->
                        assertThat(received.parameters()).contains(" varchar").doesNotContain("nvarchar"));
    }

    @Test
    void aPartialLookupAsksForItsParametersTypesOnce() {
        sql(
                "create table t(id int primary key, code varchar(9)); insert into t values (1, 'a'); insert into t values (30, 'a'); insert into t values (31, 'b')");
        project.cramped();
        run("<parameter name='code' default='a'/><dataflow>" + rows("in", ID_N, numbered(1, 40, id -> "0"))
                        + "<lookup connection='db' cache='partial' on='id' columns='code' no-match='ignore'><query>select id, code from t where code = :code</query></lookup>"
                        + OUT + "</dataflow>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo(numbered(1, 40, id -> id == 1 || id == 30 ? "0,a" : "0,"));
        assertThat(sent("[id] IN").filter(received -> received.parameters().contains(" varchar")))
                .hasSizeGreaterThan(1);
        assertThat(sent("sp_describe_undeclared_parameters")).hasSize(1);
    }

    /** H2 would sort it as we do, so here the proof is that the server was not asked to. */
    @Test
    @Override
    void aBinaryCollationOnVarcharStillGivesOurOrder() {
        super.aBinaryCollationOnVarcharStillGivesOurOrder();
        assertThat(sent("SELECT [code] FROM"))
                .isNotEmpty()
                .noneMatch(received -> received.sql().contains("ORDER BY"));
    }

    @Test
    void aDatabaseThatAllowsNoSnapshotsIsReadWithout() {
        sql(STOCK);
        flow(source("table='stock'", ID_N) + "<discard/>" + source("table='stock' order-by='id'", ID_N) + OUT)
                .succeeds("ALLOW_SNAPSHOT_ISOLATION");
        assertThat(project.read("out.csv")).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void twoConnectionsToOneServerAreWatchedForEachOthersLocks() {
        sql(STOCK + "; create table t(id int, n int)");
        project.cramped();
        try (Running run = project.start(
                connection() + "<jdbc-connection name='again' url='" + url + ";applicationName=again'/><dataflow>"
                        + rows("in", ID_N, numbered(3, 30, id -> "1")) + Gate.afterRows("writing", 20)
                        + destination("table='stock'")
                        + "<jdbc-destination input='in' connection='again' table='t'/></dataflow>")) {
            run.until(
                            "it asks who waits",
                            () -> sent("blocking_session_id").findAny().isPresent())
                    .open("writing")
                    .result()
                    .succeeds();
        }
        assertThat(stored("t", ID_N).lines()).hasSize(28);
    }

    @Test
    void withoutSavepointsAHandledFailureEndsTheTransaction() {
        standIn.beEdition(6);
        sql(STOCK);
        run(afterOtherWork("<sql connection='db' on-error='handled'>insert into stock values (3, 30), (1, 0)</sql>"
                        + "<sql connection='db'>insert into stock values (4, 40)</sql>"))
                .fails("has no savepoints");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
        assertThat(sent("SAVE TRAN")).isEmpty();
    }

    @Test
    void aWrongPasswordIsNotShown() {
        url = url.replaceFirst("password=\\w+", "password={open sesame}");
        assertThat(run("<sql connection='db'>select 1</sql>")
                        .fails("Login failed")
                        .log())
                .doesNotContain("sesame");
    }

    @Test
    void synapseAndFabricAreAskedOnlyForWhatTheyHave() {
        sql(STOCK);
        for (int edition : List.of(11, 6)) {
            standIn.beEdition(edition);
            load(ID_N, "1,1\n", "table='t' create='true'").fails("create cannot make one on Synapse or Fabric");
            load(ID_N, edition + ",1\n", "table='stock' create='true'").succeeds();
            assertThat(sent("INSERT BULK")).hasSize(edition == 6 ? 1 : 0);
        }
        assertThat(sent("sys.triggers")).isEmpty();
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n6\n11\n");
    }
}
