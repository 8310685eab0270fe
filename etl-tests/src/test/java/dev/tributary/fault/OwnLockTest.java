package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Gate;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two connections of one package reach one database, and one needs a lock that the other holds until the end. */
@Tag("slow")
class OwnLockTest extends FaultFixture {
    private static final String TABLE =
            "<sql connection='db'>create table t(id int primary key, text varchar(40)); insert into t values (0, 'old')</sql>";
    private static final String INSERT = "<sql connection='%s'>insert into t values (%d, 'new')</sql>";
    private static final String LOAD = "<jdbc-destination input='in' connection='%s' table='t'/>";

    private String connections;

    private void connect(Store store) throws SQLException {
        String url = store.empty();
        String twin = url
                + switch (store) {
                    case H2 -> ";LOCK_TIMEOUT=50";
                    case SQLITE -> "?busy_timeout=50";
                    case POSTGRESQL -> "&connectTimeout=90";
                    default -> "&sessionVariables=innodb_lock_wait_timeout=3600";
                };
        connections = Store.connection("db", url) + Store.connection("twin", twin);
        project.write("in.csv", "1,new\n").runPackage(connections + TABLE).succeeds();
    }

    private Result run(String tasks) {
        try (Running run = project.start(connections + tasks)) {
            return run.result();
        }
    }

    private String stored() {
        run(flow("<jdbc-source connection='db' table='t' order-by='id'/>", csv("stored.csv", "replace")))
                .succeeds();
        return project.read("stored.csv");
    }

    private static String together(String tasks) {
        return "<sequence transaction='db'>" + tasks + "</sequence>";
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ACCESS")
    void theWaitEndsAndSaysWhy(Store store) throws SQLException {
        connect(store);
        for (String tasks : List.of(
                flow(source("in.csv"), LOAD.formatted("db"), LOAD.formatted("twin")),
                together(INSERT.formatted("db", 1) + INSERT.formatted("twin", 1)),
                together(flow(source("in.csv"), LOAD.formatted("db"))
                        + flow(source("in.csv"), LOAD.formatted("twin"))))) {
            run(tasks)
                    .fails(
                            store.isServer()
                                    ? "another connection of this data flow or transaction"
                                    : "Another connection holds a lock",
                            "use one");
        }
        assertThat(stored()).isEqualTo("0,old\n");
    }

    @Test
    void soDoesThatOfAReader() throws SQLException {
        connect(Store.POSTGRESQL);
        for (String columns : List.of("", ID_TEXT)) {
            run(together("<sql connection='db'>truncate t</sql>"
                            + flow("<jdbc-source connection='twin' table='t'>" + columns + "</jdbc-source><discard/>")))
                    .fails("another connection of this data flow or transaction");
        }
    }

    /** The other run holds on until the watch has looked at the wait. */
    @Test
    void aWaitForAnotherRunIsLeftAlone() throws SQLException {
        connect(Store.POSTGRESQL);
        String update = "<sql connection='%s'>update t set text = '%s' where id = 0</sql>";
        try (Running other =
                        project.start(connections + together(update.formatted("db", "first") + Gate.task("holds")));
                Running waiter = project.start(connections
                        + Gate.task("begins")
                        + together(INSERT.formatted("db", 1) + update.formatted("twin", "second")))) {
            other.at("holds");
            waiter.open("begins")
                    .until(
                            "the watch has looked",
                            () -> project.runPackage(connections + """
                    <variable name='n' type='int64'/>
                    <sql connection='db' into='n'>select count(*) from pg_stat_activity where state = 'idle' and backend_start > (
                      select min(query_start) from pg_stat_activity where wait_event_type = 'Lock' and query like '%second%')</sql>
                    <log message='[${n}]'/>""")
                                    .succeeds()
                                    .log()
                                    .matches("(?s).*\\[[2-9]].*"));
            other.open("holds").result().succeeds();
            waiter.result().succeeds();
        }
        assertThat(stored()).isEqualTo("0,second\n1,new\n");
    }

    @Test
    void anAccessFileThatAnotherRunChangedIsNotOverwritten() throws SQLException {
        connections = Store.connection("db", Store.ACCESS.empty());
        run(TABLE).succeeds();
        try (Running first = project.start(connections + "<sequence retries='1' retry-delay='0s'>"
                + together(INSERT.formatted("db", 1) + Gate.task("gate")) + "</sequence>")) {
            first.at("gate");
            run(INSERT.formatted("db", 2)).succeeds();
            first.open("gate").result().fails("something else changed it during the transaction");
        }
        assertThat(stored()).isEqualTo("0,old\n2,new\n");
    }
}
