package dev.tributary.jdbc.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Running;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What other sessions of PostgreSQL see of a run, and do to it. */
@Tag("slow")
class PostgresReplicateTest extends ReplicaFixture {
    private static final String WAITING =
            "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";

    @BeforeEach
    void fill() throws Exception {
        open(Brand.POSTGRESQL, Brand.POSTGRESQL);
        project.with(request -> request.threads(2));
        // A view that waits for as long as a test holds its lock.
        source.run("""
                create table a (id int primary key); insert into a values (1); create table z (id int primary key); insert into z values (1);
                create view m as select 1 as n from pg_advisory_xact_lock_shared(7)""");
    }

    private Running startAndHold(String tables, int readers) throws SQLException {
        source.run("select pg_advisory_lock(7)");
        return project.start(connections() + "<replicate from='shop' to='warehouse' tables='" + tables + "'/>")
                .until("the view is read", () -> source.rows(WAITING).equals("" + readers));
    }

    @Test
    void readersSeeOneMomentAndNeverAnEmptyTable() throws SQLException {
        replicate("tables='a, m, z'").succeeds();
        source.run("update a set id = 2; update z set id = 2");
        try (Running run = startAndHold("a, m, z", 1)) {
            source.run("update a set id = 3; update z set id = 3");
            target.run("set lock_timeout = '5s'");
            assertThat(target.rows("select * from a, z")).isEqualTo("1,1");
            source.run("select pg_advisory_unlock(7)");
            run.result().succeeds();
        }
        assertThat(target.rows("select * from a, z")).isEqualTo("2,2");
    }

    @Test
    void newTablesAreFilledSideBySideAndAppearTogether() throws SQLException {
        source.run("create view n as select * from m");
        try (Running run = startAndHold("a, m, n, z", 2)) {
            source.run("update z set id = 2");
            assertThat(target.tables())
                    .allMatch(name -> name.startsWith("tributary_new_"))
                    .hasSize(1);
            source.run("select pg_advisory_unlock(7)");
            run.result().succeeds();
        }
        assertThat(target.tables()).containsExactly("a", "m", "n", "z");
        assertThat(target.rows("select * from a, z")).isEqualTo("1,1");
    }

    @Test
    void aFailureOrACancellationLeavesNoNewTable() throws SQLException {
        source.run("create view bad as select 1 / (id - 1) as n from a");
        replicate("tables='a, z, bad'").fails("division by zero");
        assertThat(target.tables()).isEmpty();
        try (Running run = startAndHold("a, m", 1)) {
            assertThat(run.cancel().result().log()).contains("cancelled");
        }
        assertThat(target.tables()).isEmpty();
    }

    @Test
    void copiesAPartitionedTableOnceAndDefersACycle() throws SQLException {
        source.run("""
                create table p (id int primary key, doc jsonb) partition by hash (id);
                create table p0 partition of p for values with (modulus 1, remainder 0); insert into p values (1, '{"k": 1}'), (2, '{}')""");
        target.run("""
                create table a (id int primary key); create table z (id int primary key references a deferrable);
                alter table a add foreign key (id) references z deferrable""");
        replicate("tables='*'", "<table name='p' where=\"doc ? 'k'\" cursor='id'/>")
                .succeeds();
        source.run("update a set id = 2; update z set id = 2");
        replicate("tables='*'", "<table name='p' where=\"doc ? 'k'\" cursor='id'/>")
                .succeeds();
        assertThat(target.tables()).containsExactly("a", "p", "z");
        assertThat(target.rows("select a.id, z.id, p.id from a, z, p")).isEqualTo("2,2,1");
    }
}
