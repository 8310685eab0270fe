package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.StateRequest;
import dev.tributary.jdbc.dialect.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs of replicate are killed while their source changes. {@code -Dfault.rounds=N} tries more moments. */
@Tag("slow")
class ReplicateKillTest extends FaultFixture {
    private static final int ROUNDS = Integer.getInteger("fault.rounds", 3);
    private static final long SEED = Long.getLong("fuzz.from", 16);
    private static final int ROUNDS_BETWEEN_RESETS = 10;
    private static final String SLOTS = "select count(*) from pg_replication_slots";

    @ParameterizedTest
    @ValueSource(strings = {"cursor='log'", "cursor='updated_at' deletes='true'"})
    void afterEachFinishedRunTheTargetEqualsTheSource(String how) throws Exception {
        String from = Store.POSTGRESQL.empty();
        String to = Store.POSTGRESQL.empty();
        project.write(
                "package.xml",
                "<package>" + Store.connection("shop", from) + Store.connection("warehouse", to)
                        + "<replicate name='copy' from='shop' to='warehouse' tables='*' " + how + "/></package>");
        Random random = new Random(SEED);
        RandomKills kills = new RandomKills(project, random);
        try (Churn churn = new Churn(from, SEED, true);
                Connection target = DriverManager.getConnection(to)) {
            for (int round = 0; round < ROUNDS; round++) {
                boolean isFirst = round % ROUNDS_BETWEEN_RESETS == 0;
                if (isFirst) {
                    reset();
                }
                do {
                    churn.during(kills::run);
                    assertThat(balance(target))
                            .as("round %d is of one moment", round)
                            .isZero();
                } while (random.nextInt(4) == 0);
                if (isFirst) {
                    // Making a slot waits for it.
                    churn.commitLate();
                }
                String log = project.run("package.xml").succeeds().log();
                for (String table : List.of("orders", "total")) {
                    assertThat(Churn.rows(target, table))
                            .as("round %d: %s", round, log)
                            .isEqualTo(churn.rows(table));
                }
                assertThat(log).as("a new copy would hide a gap").doesNotContain("copied again");
                assertThat(Sql.number(target, SLOTS)).isEqualTo(how.contains("log") ? 1 : 0);
            }
            System.out.println(how + ": " + kills.killed() + " runs killed in " + ROUNDS + " rounds");
        } finally {
            reset();
        }
    }

    private static long balance(Connection target) throws SQLException {
        return Sql.hasRows(target, "select where to_regclass('orders') is null or to_regclass('total') is null")
                ? 0
                : Sql.number(
                        target,
                        "select sum(amount) from (select amount from orders union all select amount from total) t");
    }

    private void reset() {
        StateRequest command = new StateRequest(List.of(), List.of("copy"), List.of());
        project.call((request, log) -> command.execute(request.paths(List.of(Path.of("package.xml"))), log))
                .succeeds();
    }
}
