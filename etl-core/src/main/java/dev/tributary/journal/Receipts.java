package dev.tributary.journal;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.StateStore;
import java.util.Collections;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Entries in a database's state table, each written in the transaction that it speaks for. A receipt takes the place of
 * those before it, and the last goes when the run ends. So one that is left marks an unfinished run. Safe for any thread.
 */
public final class Receipts implements Session.Shared {
    private static final String PREFIX = ".receipt-";
    private static final String FORMAT = "receipt 1";
    private static final String OWING = FORMAT + " owing";

    /** What validation has come across. Few runs ask for them. */
    private final Queue<Supplier<DatabaseConnection.Handle>> declared = new ConcurrentLinkedQueue<>();

    private final Map<String, DatabaseConnection.Handle> byIdentity = new ConcurrentHashMap<>();

    private Receipts() {}

    public static Receipts of(Session session) {
        return session.share(Receipts.class, Receipts.class, Receipts::new);
    }

    /** Tells of a database in which an earlier run may have left some. */
    public void mayBeIn(Supplier<DatabaseConnection.Handle> database) {
        declared.add(database);
    }

    void add(DatabaseConnection.Handle database) {
        byIdentity.putIfAbsent(database.identity(), database);
    }

    /** Null if no connection of this run is known to reach it. */
    synchronized DatabaseConnection.@Nullable Handle find(String identity) {
        while (!byIdentity.containsKey(identity) && !declared.isEmpty()) {
            try {
                add(declared.remove().get());
            } catch (Mistake | RunFailure unusable) {
                // Validation has said so, or it depends on what only a run knows.
            }
        }
        return byIdentity.get(identity);
    }

    static String nameOf(String runId, String commit) {
        return PREFIX + runId + "#" + commit;
    }

    private static @Nullable String runOf(StateStore.Key key) {
        String name = key.name();
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length(), name.lastIndexOf('#')) : null;
    }

    /** {@code owing} says that state has moved, and tasks are left to run. */
    static void write(StateStore store, StateStore.Key key, boolean owing) {
        store.write(key, null, owing ? OWING : FORMAT, 0, Collections.emptyIterator());
    }

    /**
     * The server may still be at a killed run's commit, and a reader would not see its receipt yet. A writer of the same
     * key waits for that commit's end, and then fails if it took effect.
     */
    static boolean isIn(DatabaseConnection.Handle database, StateStore.Key key) {
        try (Transaction neverCommitted = new Transaction()) {
            write(database.state(neverCommitted), key, false);
            return false;
        } catch (RunFailure refusal) {
            try (Transaction reading = new Transaction()) {
                if (database.state(reading).head(key) == null) {
                    throw refusal;
                }
                return true;
            }
        }
    }

    /** The runs that have left receipts of a package, and whether each owes work. */
    static Map<String, Boolean> runsIn(DatabaseConnection.Handle database, StateStore.Key ofPackage) {
        Map<String, Boolean> runs = new TreeMap<>();
        try (Transaction reading = new Transaction()) {
            database.state(reading).heads(ofPackage.environment()).forEach((key, head) -> {
                String run = runOf(key);
                if (run != null && key.packageName().equals(ofPackage.packageName())) {
                    runs.merge(run, !head.equals(FORMAT), Boolean::logicalOr);
                }
            });
        }
        return runs;
    }

    static void remove(DatabaseConnection.Handle database, String environment, String runId) {
        try (Transaction transaction = new Transaction()) {
            StateStore store = database.state(transaction);
            store.heads(environment).keySet().stream()
                    .filter(key -> runId.equals(runOf(key)))
                    .forEach(store::delete);
            transaction.commit();
        }
    }

    @Override
    public void close() {}
}
