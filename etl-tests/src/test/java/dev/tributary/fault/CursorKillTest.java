package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Incremental loads from a PostgreSQL that keeps changing, killed at any moment. After each finished run, all agree. */
@Tag("slow")
class CursorKillTest extends FaultFixture {
    private static final int ROUNDS = Integer.getInteger("fault.rounds", 2);
    private static final long SEED = Long.getLong("fuzz.from", 1);

    /** Only ever inserted into. A late commit leaves a gap in its ids, and fills that after higher ones were read. */
    private static final String EVENTS = """
            create table events(id bigserial primary key, order_id int, amount int);
            create function note() returns trigger language plpgsql as
              'begin insert into events(order_id, amount) values (new.id, new.amount); return new; end';
            create trigger noted after insert or update on orders for each row execute function note()""";

    private static final String TARGETS = """
            create table orders(id int primary key, amount int, note text, updated_at timestamptz);
            create table merged(like orders including all);
            create table staging(like orders);
            create table events(id bigint, order_id int, amount int);
            create table beside(like events)""";

    private static final List<String> SOURCES = List.of("appended", "upserted", "staged", "both", "filed");

    private static final String TASKS = """
            <dataflow>
              <jdbc-source name="appended" connection="shop" table="events" cursor="id"/>
              <jdbc-destination connection="dw" table="events"/>
            </dataflow>
            <dataflow>
              <jdbc-source name="upserted" connection="shop" table="orders" cursor="updated_at" lag="3m"/>
              <jdbc-destination connection="dw" table="orders" mode="upsert" key="id"/>
            </dataflow>
            <dataflow>
              <jdbc-source name="staged" connection="shop" cursor="updated_at" lag="3m"><query>select * from orders</query></jdbc-source>
              <jdbc-destination connection="dw" table="staging" mode="replace"/>
            </dataflow>
            <sql connection="dw">
              insert into merged select * from staging on conflict (id) do update
              set amount = excluded.amount, note = excluded.note, updated_at = excluded.updated_at
            </sql>
            <dataflow>
              <jdbc-source name="both" connection="shop" table="events" cursor="id"/>
              <jdbc-destination input="both" connection="dw" table="beside"/>
              <csv-destination input="both" path="out/beside.csv" mode="append" header="false"/>
            </dataflow>
            <dataflow>
              <jdbc-source name="filed" connection="shop" table="events" cursor="id"/>
              <csv-destination path="out/alone.csv" mode="append" header="false"/>
            </dataflow>""";

    @Test
    void theTargetsEqualTheSourceAfterEachFinishedRun() throws Exception {
        String shop = Store.POSTGRESQL.empty();
        String dw = Store.POSTGRESQL.empty();
        project.write(
                "package.xml",
                "<package>" + Store.connection("shop", shop) + Store.connection("dw", dw) + TASKS + "</package>");
        Random random = new Random(SEED);
        RandomKills anywhere = new RandomKills(project, random);
        int atCommits = 0;
        try (Churn churn = new Churn(shop, SEED, false);
                Connection source = DriverManager.getConnection(shop);
                Connection target = DriverManager.getConnection(dw)) {
            Sql.execute(source, EVENTS);
            Sql.execute(target, TARGETS);
            for (int round = 1; round <= ROUNDS; round++) {
                do {
                    if (random.nextInt(3) == 0) {
                        churn.during(anywhere::run);
                    } else if (churn.during(() -> killNearACommit(random))) {
                        atCommits++;
                    }
                } while (random.nextInt(5) == 0);
                String log = project.run("package.xml").succeeds().log();
                String told = "round " + round + " of seed " + SEED + ":\n" + log;
                List<String> orders = churn.rows("orders");
                List<String> events = churn.rows("events");
                for (String table : List.of("orders", "merged", "events", "beside")) {
                    assertThat(Churn.rows(target, table))
                            .as("%s in %s", table, told)
                            .isEqualTo(table.matches("orders|merged") ? orders : events);
                }
                for (String file : List.of("out/beside.csv", "out/alone.csv")) {
                    assertThat(project.read(file)
                                    .lines()
                                    .map(line -> "(" + line + ")")
                                    .sorted()
                                    .toList())
                            .as("%s in %s", file, told)
                            .isEqualTo(events.stream().sorted().toList());
                }
            }
        }
        System.out.println(
                ROUNDS + " rounds: " + atCommits + " kills near a commit, " + anywhere.killed() + " anywhere");
    }

    /** A source logs its cursor after its last row. From there to the end of the commit takes milliseconds, or tens. */
    private boolean killNearACommit(Random random) throws Exception {
        String line = SOURCES.get(random.nextInt(SOURCES.size())) + ": read ";
        long nanos = (long) (1e6 * Math.pow(200, random.nextDouble()));
        try (Forked run = Forked.brief(project, Path.of("package.xml"))) {
            run.until("it has read", () -> run.log().contains(line));
            LockSupport.parkNanos(nanos);
            if (!run.isAlive()) {
                run.result().succeeds();
            }
            return run.isAlive();
        }
    }
}
