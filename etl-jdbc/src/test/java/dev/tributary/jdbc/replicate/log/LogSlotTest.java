package dev.tributary.jdbc.replicate.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Await;
import dev.tributary.testing.Running;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The slot holds back the log that the target needs and no more, and no mishap to it leaves a gap. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_POSTGRESQL", matches = ".+")
class LogSlotTest extends LogFixture {
    private static final String CHANGE =
            "delete from items where id = 2; update items set name = name || '+' where id = 3";

    @BeforeEach
    void fill() throws SQLException {
        change(ITEMS);
    }

    private String ask(String what) throws SQLException {
        return Sql.texts(source, "select " + what).get(0);
    }

    @Test
    void movesOnlyAfterTheTargetHasCommitted() throws SQLException {
        catchUp("items");
        String before = ask("confirmed_flush_lsn from pg_replication_slots");
        Sql.execute(target, "alter table items add constraint short check (length(name) < 2)");
        change(CHANGE);
        run().fails("short");
        assertThat(ask("confirmed_flush_lsn from pg_replication_slots")).isEqualTo(before);
        Sql.execute(target, "alter table items drop constraint short");
        follow("items");
        assertThat(ask("confirmed_flush_lsn from pg_replication_slots")).isNotEqualTo(before);
    }

    /** A commit that waits for a standby is in the log, but nobody sees it yet. */
    @Test
    void staysBeforeACommitThatTheSnapshotDoesNotSee() throws Exception {
        catchUp("items");
        try (Connection late = DriverManager.getConnection(sourceUrl)) {
            Sql.execute(late, "set synchronous_commit = on");
            FutureTask<Boolean> commit = new FutureTask<>(() -> {
                Sql.execute(late, CHANGE);
                return true;
            });
            try {
                configure("set synchronous_commit = local", "set synchronous_standby_names = 'nobody'");
                Await.until(
                        "commits wait",
                        () -> ask("current_setting('synchronous_standby_names')")
                                .equals("nobody"));
                // The checkpointer is the process that passes the setting on.
                change("checkpoint");
                new Thread(commit).start();
                Await.until(
                        "it waits",
                        () -> Sql.hasRows(source, "select from pg_stat_activity where wait_event = 'SyncRep'"));
                change("insert into items values (4, 'd')");
                follow("items");
                assertThat(rows(target, "items")).hasSize(4);
            } finally {
                configure("reset synchronous_standby_names", "reset synchronous_commit");
            }
            commit.get();
        }
        follow("items");
    }

    private void configure(String... settings) throws SQLException {
        for (String setting : settings) {
            change("alter system " + setting);
        }
        change("select pg_reload_conf()");
    }

    @Test
    void letsGoOfTheLogOfOtherTables() throws SQLException {
        task = task.replace("'*'", "'items'");
        catchUp("items");
        change("checkpoint; create table other as select generate_series(1, 1000)");
        change("checkpoint; insert into other values (0)");
        String written = ask("pg_current_wal_lsn()");
        change("checkpoint");
        follow("items");
        assertThat(ask("restart_lsn >= '" + written + "' from pg_replication_slots"))
                .isEqualTo("t");
    }

    @Test
    void stateShowsItAndResetRetiresIt() throws SQLException {
        catchUp("items");
        state().succeeds(
                        "followed to " + ask("confirmed_flush_lsn from pg_replication_slots"),
                        "slot " + slots().get(0) + " holds back");
        state("copy").succeeds();
        assertThat(slots()).isEmpty();
        assertThat(publications()).isEmpty();
        change(CHANGE);
        catchUp("items");
    }

    @Test
    void aTaskThatStopsFollowingTheLogGivesItUp() throws SQLException {
        catchUp("items");
        String following = task;
        task = task.replace("cursor='log'", "");
        catchUp("items");
        assertThat(slots()).isEmpty();
        task = following;
        change(CHANGE);
        catchUp("items");
    }

    @Test
    void aRenamedTaskIsToldOfIt() throws SQLException {
        catchUp("items");
        task = task.replace("'copy'", "'other'");
        String sql = ReplicationSlot.sqlToRetire(slots().get(0));
        state().succeeds(sql);
        run().fails("--rename");
        change(sql);
        assertThat(slots()).isEmpty();
        assertThat(publications()).isEmpty();
    }

    @Test
    void oneWithNoStateIsTakenOverOrRetired() throws SQLException {
        catchUp("items");
        Sql.execute(target, "drop table tributary_state, items");
        catchUp("items");
        assertThat(slots()).hasSize(1);
        Sql.execute(target, "drop table tributary_state, items");
        state("copy").succeeds();
        assertThat(slots()).isEmpty();
    }

    @Test
    void aFirstRunThatFailsOrIsCancelledLeavesNone() throws SQLException {
        Sql.execute(target, "create table items(id int primary key, name text check (name = 'a'))");
        run().fails("check");
        assertThat(slots()).isEmpty();
        assertThat(publications()).isEmpty();
        try (Connection open = DriverManager.getConnection(sourceUrl)) {
            open.setAutoCommit(false);
            Sql.execute(open, "select txid_current()");
            try (Running run = new Running(project, this::run)) {
                run.until("the slot is being made", () -> !slots().isEmpty())
                        .cancel()
                        .result()
                        .fails("cancelled");
            }
            assertThat(slots()).isEmpty();
            assertThat(publications()).isEmpty();
        }
    }

    @Test
    void isTemporaryUntilTheFirstCopyIsAboutToCommit() throws SQLException {
        Sql.execute(target, "create table items(id int primary key, name text)");
        try (Connection blocker = DriverManager.getConnection(targetUrl)) {
            blocker.setAutoCommit(false);
            Sql.execute(blocker, "lock table items in share mode");
            try (Running run = new Running(project, this::run)) {
                run.until("it copies", () -> Sql.hasRows(source, "select from pg_locks where not granted"));
                assertThat(Sql.texts(source, "select temporary from pg_replication_slots"))
                        .containsExactly("t");
                change(CHANGE);
                blocker.rollback();
                run.result().succeeds();
            }
        }
        assertThat(Sql.texts(source, "select temporary from pg_replication_slots"))
                .containsExactly("f");
        follow("items");
    }

    @Test
    void opensTheStateOfFormat1() throws Exception {
        catchUp("items");
        Sql.execute(target, "delete from tributary_state");
        Sql.execute(target, IOUtils.resourceToString("/state-1/log.sql", UTF_8));
        state().succeeds("followed to 0/18519248");
        catchUp("items").succeeds("the target is not where it was");
    }

    @Test
    void aMissingSlotOrPublicationLeavesNoGap() throws SQLException {
        catchUp("items");
        String name = slots().get(0);
        change("select pg_drop_replication_slot('" + name + "')");
        change(CHANGE);
        state().succeeds("does not exist");
        catchUp("items").succeeds("is missing");
        change("drop publication " + name);
        change(CHANGE);
        catchUp("items").succeeds("copied again");
        change("alter publication " + name + " drop table items");
        change(CHANGE);
        catchUp("items");
        change("alter publication " + name + " set (publish = 'insert')");
        change(CHANGE);
        catchUp("items");
    }

    @Test
    void anInvalidatedSlotLeavesNoGap() throws SQLException {
        catchUp("items");
        change(CHANGE);
        try {
            configure("set max_slot_wal_keep_size = 0");
            Await.until("the slot is lost", () -> {
                change("select txid_current(), pg_switch_wal(); checkpoint");
                return ask("wal_status from pg_replication_slots").equals("lost");
            });
        } finally {
            configure("reset max_slot_wal_keep_size");
        }
        state().succeeds("has lost its log");
        catchUp("items").succeeds("max_slot_wal_keep_size");
    }

    @Test
    void aRestoredTargetLeavesNoGap() throws SQLException {
        catchUp("items");
        Sql.execute(target, "create table old_items as table items; create table old_state as table tributary_state");
        change(CHANGE);
        follow("items");
        Sql.execute(target, """
                truncate items, tributary_state; insert into items table old_items; insert into tributary_state table old_state""");
        catchUp("items").succeeds("is ahead of the target");
    }

    @Test
    void aCopyOfTheTargetAndAnotherEnvironmentHaveSlotsOfTheirOwn() throws SQLException {
        catchUp("items");
        String original = slots().get(0);
        String home = targetUrl;
        change("""
                create schema %1$s_2; create table %1$s_2.items (like %1$s_copy.items including all);
                create table %1$s_2.tributary_state (like %1$s_copy.tributary_state including all);
                insert into %1$s_2.tributary_state table %1$s_copy.tributary_state""".formatted(own));
        targetUrl = sourceUrl + "_2";
        run().succeeds("slot " + original + " of");
        change(CHANGE);
        run().succeeds("slot " + original + " of");
        assertThat(rows(source, own + "_2.items")).isEqualTo(rows(source, "items"));
        targetUrl = home;
        follow("items");
        targetUrl = sourceUrl + "_2";
        assertThat(run().succeeds().log()).doesNotContain(original);
        project.write("env/prod.properties", "").with(request -> request.env("prod"));
        run().succeeds();
        assertThat(slots()).hasSize(3);
    }

    @Test
    void saysWhatTheUserOrTheServerLacks() throws SQLException {
        String administrator = sourceUrl;
        change(
                "create role %1$s login password 'x1y2z3'; grant usage on schema %1$s to %1$s; grant select on items to %1$s"
                        .formatted(own));
        sourceUrl = sourceUrl.replaceFirst("user=\\w+&password=\\w+", "user=" + own + "&password=x1y2z3");
        run().fails("ALTER ROLE");
        change("alter role " + own + " replication");
        String advice = run().fails("have an administrator run").errors().get(0);
        change(advice.substring(advice.indexOf("CREATE PUBLICATION")));
        catchUp("items");
        change(CHANGE);
        follow("items");

        sourceUrl = administrator;
        change("""
                select pg_drop_replication_slot(slot_name) from pg_replication_slots; select pg_create_physical_replication_slot('other' || n)
                from generate_series(1, current_setting('max_replication_slots')::int) n""");
        run().fails("max_replication_slots");
        change("select pg_drop_replication_slot('other1')");
        catchUp("items");
        change(CHANGE);
        follow("items");
    }

    @Test
    void refusesAPoolerAnotherDatabaseAndALongTransaction() throws SQLException {
        sourceUrl = System.getenv("ETL_TEST_PGBOUNCER");
        try (Connection pooled = DriverManager.getConnection(sourceUrl)) {
            Sql.execute(pooled, "create schema %1$s; create table %1$s.items(id int primary key)".formatted(own));
        }
        task = task.replace("'*'", "'" + own + ".items'");
        run().fails("PgBouncer");
        task = "<sequence transaction='warehouse'>" + task + "</sequence>";
        run().isInvalid("Move it out of the sequence");
        sourceUrl = "jdbc:h2:mem:";
        run().isInvalid("PostgreSQL only");
    }
}
