package dev.tributary.jdbc.contract;

import static java.util.Collections.emptyIterator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.FlowConnection;
import dev.tributary.plan.Binder;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.StateStore;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.FailableBiConsumer;
import org.junit.jupiter.api.Test;

/** What the table of state does on every database. */
abstract class StateStoreContract extends TransactionContract {
    static final StateStore.Key ORDERS = new StateStore.Key("prod", "sales/load", "orders[it's_%]");

    /** Its indexes ignore letter case, and the end of a long key. */
    private boolean isAccess() {
        return url.startsWith("jdbc:ucanaccess:");
    }

    private boolean isOnAServer() {
        return url.matches("jdbc:(postgresql|mariadb|mysql|sqlserver):.*");
    }

    String task(FailableBiConsumer<Database, Binder, ?> work) {
        return JavaTask.of(project, work);
    }

    static void commit(Database database, Binder binder, Consumer<StateStore> work) {
        try (Transaction transaction = new Transaction(binder.transaction())) {
            work.accept(database.state(transaction));
            transaction.commit();
        }
    }

    Result inStore(Consumer<StateStore> work) {
        return run(task((database, binder) -> commit(database, binder, work)));
    }

    private static List<String> parts(StateStore store, StateStore.Key key) {
        List<String> parts = new ArrayList<>();
        store.readParts(key, parts::add);
        return parts;
    }

    @Test
    void stateComesBackAsItWasWritten() {
        String longest = "'\\\"%?:x ".repeat(StateStore.LONGEST_LINE / 8);
        String name = "n".repeat(isAccess() ? 60 : StateStore.LONGEST_NAME);
        StateStore.Key widest = new StateStore.Key(name, name, name);
        List<String> many =
                IntStream.range(0, 35).mapToObj(part -> "part " + part).toList();
        run(task((database, binder) -> {
                    commit(database, binder, store -> {
                        store.write(ORDERS, null, "one", 0, many.iterator());
                        store.write(widest, null, longest, 0, List.of(longest).iterator());
                        assertThat(parts(store, ORDERS)).isEqualTo(many);
                    });
                    commit(
                            database,
                            binder,
                            store -> store.write(
                                    ORDERS, "one", "two", 35, List.of("more").iterator()));
                    commit(database, binder, store -> {
                        assertThat(parts(store, ORDERS)).hasSize(36).endsWith("part 34", "more");
                        store.write(ORDERS, "two", "three", 0, List.of("only").iterator());
                    });
                }))
                .succeeds();
        inStore(store -> {
                    assertThat(store.heads("prod")).isEqualTo(Map.of(ORDERS, "three"));
                    assertThat(parts(store, ORDERS)).containsExactly("only");
                    assertThat(store.head(widest)).isEqualTo(longest);
                    assertThat(parts(store, widest)).containsExactly(longest);
                    store.delete(ORDERS);
                    assertThat(store.head(ORDERS)).isNull();
                    assertThat(parts(store, ORDERS)).isEmpty();
                })
                .succeeds();
    }

    @Test
    void readingStateCreatesNothing() {
        inStore(store -> {
                    assertThat(store.heads("prod")).isEmpty();
                    assertThat(store.head(ORDERS)).isNull();
                    assertThat(parts(store, ORDERS)).isEmpty();
                    store.delete(ORDERS);
                })
                .succeeds();
        sql("create table tributary_state(id int)");
    }

    @Test
    void keysOfStateKeepTheirLetterCase() {
        Result both = inStore(store -> {
            store.write(new StateStore.Key("prod", "load", "orders"), null, "small", 0, emptyIterator());
            assertThat(store.heads("Prod")).isEmpty();
            store.write(new StateStore.Key("prod", "load", "Orders"), null, "capital", 0, emptyIterator());
            assertThat(store.heads("prod").values()).containsExactlyInAnyOrder("small", "capital");
        });
        if (!isAccess()) {
            both.succeeds();
        } else {
            both.fails("ignores letter case");
        }
    }

    /** The first round creates the table after the rows have been written. */
    @Test
    void stateCommitsWithTheRowsOrNotAtAll() {
        sql(STOCK);
        run(task((database, binder) -> load(database, binder, 3, false))).succeeds();
        run("<sequence transaction='db'>" + task((database, binder) -> load(database, binder, 4, true))
                        + "<fail/></sequence>")
                .fails("on purpose");
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n");
        run("<sequence transaction='db'>" + task((database, binder) -> load(database, binder, 5, true))
                        + task((database, binder) -> load(database, binder, 6, true)) + "</sequence>")
                .succeeds();
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n5\n6\n");
        inStore(store -> assertThat(store.head(ORDERS)).isEqualTo("56")).succeeds();
    }

    @Test
    void aSequenceCreatesTheTableOfStateWithoutCommitting() {
        sql(STOCK);
        run("<sequence transaction='db'><sql connection='db'>delete from stock</sql>"
                        + task((database, binder) -> load(database, binder, 3, true)) + "<fail/></sequence>")
                .fails("on purpose");
        assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n");
        inStore(store -> assertThat(store.head(ORDERS)).isNull()).succeeds();
    }

    private static void load(Database database, Binder binder, int id, boolean commits) throws SQLException {
        try (Transaction transaction = new Transaction(binder.transaction())) {
            FlowConnection flow = FlowConnection.join(database, transaction);
            Sql.execute(flow.lease().connection(), "insert into stock values (" + id + ", 0)");
            StateStore store = database.state(transaction);
            String old = store.head(ORDERS);
            store.write(ORDERS, old, (old == null ? "" : old) + id, 0, emptyIterator());
            if (commits) {
                transaction.commit();
            }
        }
    }

    @Test
    void stateThatAnotherRunHasChangedIsNotWritten() {
        inStore(store -> store.write(ORDERS, null, "one", 0, emptyIterator())).succeeds();
        inStore(store -> store.write(ORDERS, null, "two", 0, emptyIterator())).fails("another run has changed");
        inStore(store -> store.write(ORDERS, "ONE", "two", 0, emptyIterator())).fails("another run has changed");
        inStore(store -> assertThat(store.head(ORDERS)).isEqualTo("one")).succeeds();
    }

    @Test
    void ofRunsThatReadTheSameStateOnlyOneCommits() {
        assumeFalse(isAccess(), "its driver may close the database under commits that overlap");
        run(task((database, binder) -> {
                    assertThat(race(3, runner -> {
                                commit(database, binder, StateStore::prepareToWrite);
                                return true;
                            }))
                            .hasSize(3);
                    String head = null;
                    for (int round = 0; round < 2; round++) {
                        String expected = head;
                        String mark = "round " + round + " of ";
                        List<Integer> winners = race(3, runner -> commits(database, binder, expected, mark + runner));
                        assertThat(winners).hasSize(1);
                        head = mark + winners.get(0);
                    }
                    String last = head;
                    commit(
                            database,
                            binder,
                            store -> assertThat(parts(store, ORDERS)).containsExactly(last));
                }))
                .succeeds();
    }

    private static boolean commits(Database database, Binder binder, String expected, String head) {
        try {
            commit(
                    database,
                    binder,
                    store ->
                            store.write(ORDERS, expected, head, 0, List.of(head).iterator()));
            return true;
        } catch (RunFailure lost) {
            return false;
        }
    }

    /** Starts them at once, and returns those that succeed. */
    private static List<Integer> race(int runners, IntPredicate work) throws Exception {
        CyclicBarrier start = new CyclicBarrier(runners);
        ExecutorService threads = Executors.newFixedThreadPool(runners);
        try {
            List<Future<Boolean>> outcomes = threads.invokeAll(IntStream.range(0, runners)
                    .<Callable<Boolean>>mapToObj(runner -> () -> start.await() >= 0 && work.test(runner))
                    .toList());
            List<Integer> winners = new ArrayList<>();
            for (int runner = 0; runner < runners; runner++) {
                if (outcomes.get(runner).get()) {
                    winners.add(runner);
                }
            }
            return winners;
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void anotherTableOfThatNameIsRefusedAndLeftAlone() {
        sql("create table tributary_state(id int, n int); insert into tributary_state values (1, 2)");
        inStore(store -> {
                    assertThat(store.mayWrite()).isFalse();
                    assertThatThrownBy(() -> store.head(ORDERS)).hasMessageContaining("cannot hold state");
                    store.write(ORDERS, null, "one", 0, emptyIterator());
                })
                .fails("cannot hold state, and is left as it is");
        assertThat(stored("tributary_state", ID_N)).isEqualTo("1,2\n");
    }

    @Test
    void aTableOfStateWithoutItsKeyIsRefused() {
        sql("create table tributary_state(environment varchar(140), package_name varchar(140), entry_name varchar(140),"
                + " part_number int, revision int, content varchar(200))");
        inStore(store -> store.write(ORDERS, null, "one", 0, emptyIterator())).fails("the primary key ()");
    }

    @Test
    void tryingTheTableOfStateCreatesIt() {
        inStore(store -> assertThat(store.mayWrite()).isTrue()).succeeds();
        assertThat(stored("tributary_state", "revision int32")).isEmpty();
    }

    private Result loadNewFiles(String writer) {
        return flow(
                "<csv-source path='in/*.csv' once='true' header='false'>" + declare(ID_N) + "</csv-source>" + writer);
    }

    @Test
    void lostStateStopsASecondLoad() {
        sql("create table t(id int, n int)");
        project.write("in/1.csv", "1,10\n");
        loadNewFiles(destination("table='t'")).succeeds();
        project.write("in/2.csv", "2,20\n");
        loadNewFiles(destination("table='t'")).succeeds();
        sql("delete from tributary_state");
        loadNewFiles(destination("table='t'")).fails("already has rows");
        loadNewFiles("<sql-command connection='db'>insert into t values (:id, :n)</sql-command>")
                .fails("already has rows");
        loadNewFiles(destination("table='t' mode='upsert' key='id'")).succeeds();
        assertThat(stored("t", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aLoopAndTheFlowsInItShareTheTableOfState() {
        sql("create table t(id int, n int)");
        String loop =
                "<foreach-file variable='file' path='in/*.csv' once='true'><dataflow><csv-source path='${file}' header='false'>"
                        + declare(ID_N) + "</csv-source>" + destination("table='t'") + "</dataflow></foreach-file>";
        project.write("in/1.csv", "1,10\n").write("in/2.csv", "2,20\n");
        run("<sequence transaction='db'>" + loop + "</sequence>").succeeds();
        project.write("in/3.csv", "3,30\n");
        run(loop).succeeds();
        run(loop).succeeds();
        assertThat(stored("t", ID_N)).isEqualTo("1,10\n2,20\n3,30\n");
    }

    @Test
    void oneDatabaseMayBeBothSourceAndTarget() {
        sql(STOCK + "; create table t(id int, n int)");
        String copy =
                "<dataflow>" + source("table='stock' cursor='id'", ID_N) + destination("table='t'") + "</dataflow>";
        run(copy).succeeds();
        run("<sequence transaction='db'><sql connection='db'>insert into stock values (3, 30)</sql>" + copy
                        + "</sequence>")
                .succeeds();
        sql("insert into stock values (0, 0)");
        run(copy).succeeds();
        assertThat(stored("t", ID_N)).isEqualTo("0,0\n1,10\n2,20\n3,30\n");
    }

    @Test
    void nothingNewEmptiesAStagingTable() {
        project.write("in/1.csv", "1,10\n");
        loadNewFiles(destination("table='t' create='true' mode='replace'")).succeeds();
        assertThat(stored("t", ID_N)).isEqualTo("1,10\n");
        loadNewFiles(destination("table='t' create='true' mode='replace'")).succeeds();
        assertThat(stored("t", ID_N)).isEmpty();
    }

    @Test
    void aDimensionClosesNoKeysForRowsThatAreOnlyNew() {
        project.write("in/1.csv", "1,10\n");
        String scd =
                "<scd connection='db' table='d' key='id' type2='n' surrogate-key='sk' current='live' missing='close'/>";
        sql("create table d(sk " + identity() + ", id int, n int, live int)");
        loadNewFiles(scd).fails("gives only what is new");
    }

    @Test
    void runsOfOnePackageTakeTurnsOnAServer() {
        assumeTrue(isOnAServer());
        AtomicInteger turns = new AtomicInteger();
        Semaphore release = new Semaphore(0);
        String holding = connection()
                + task((database, binder) -> {
                    DatabaseConnection.Lock turn = database.lock("prod", "export", "load");
                    try (turn) {
                        turns.incrementAndGet();
                        release.acquire();
                    }
                });
        try (Running first = project.start(holding).until("it has its turn", () -> turns.get() == 1)) {
            run(task((database, binder) -> {
                        database.lock("test", "load").close();
                        database.lock("prod", "Load").close();
                    }))
                    .succeeds();
            if (url.startsWith("jdbc:postgresql:")) {
                // It would wait for any older snapshot.
                run("<sql connection='db' auto-commit='true' timeout='30s'>create table t(id int); create index concurrently on t(id)</sql>")
                        .succeeds();
            }
            run("<sequence timeout='500ms'>" + task((database, binder) -> database.lock("prod", "clean", "load"))
                            + "</sequence>")
                    .fails("waiting for another run of load");
            release.release();
            first.result().succeeds();
        }
        run(task((database, binder) -> {
                    database.lock("prod", "load").close();
                    // The connection that had it is in use, so another one asks.
                    Lease busy = database.lease();
                    try (busy) {
                        database.lock("prod", "load").close();
                    }
                }))
                .succeeds();
    }
}
