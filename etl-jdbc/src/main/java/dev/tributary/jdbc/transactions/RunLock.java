package dev.tributary.jdbc.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.runtime.TaskThread;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Some of a server's named locks, on a connection of their own, whose end frees them. */
final class RunLock implements DatabaseConnection.Lock {
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final Lease lease;
    private final List<String> held = new ArrayList<>();

    private RunLock(Lease lease) {
        this.lease = lease;
    }

    /**
     * It holds nothing while it waits, and asks again and again. So runs cannot wait for each other, nor keep one of a
     * pooler's connections from the run ahead.
     */
    static DatabaseConnection.Lock take(Database database, String environment, List<String> packageNames) {
        for (boolean isFirst = true; database.address().isOnAServer(); isFirst = false) {
            RunLock lock = new RunLock(database.pool().lease());
            String busy;
            try {
                busy = lock.takeAll(environment, packageNames);
            } catch (SQLException failure) {
                lock.close();
                TaskThread.stopIfCancelled();
                if (database.dialect().errors().isFatal(failure)) {
                    throw database.failure("take its turn in " + database, failure);
                }
                // Clusters such as Galera refuse these locks.
                break;
            }
            if (busy == null && !lock.held.isEmpty()) {
                // A run that is cancelled keeps its turn until it has tidied up.
                lock.lease.leaveWatchingToBorrowers();
                return lock;
            }
            lock.close();
            if (busy == null) {
                break;
            }
            if (isFirst) {
                database.log().info("waiting for another run of " + busy + ", which has its turn in " + database);
            }
            TaskThread.pause(PAUSE);
        }
        return () -> {};
    }

    /** Returns the first package whose lock another run has, if any. */
    private @Nullable String takeAll(String environment, List<String> packageNames) throws SQLException {
        Transactions session = lease.transactions();
        if (!session.hasLocks()) {
            return null;
        }
        Connection connection = lease.connection();
        String place = connection.getCatalog() + "\n" + connection.getSchema();
        connection.rollback();
        for (String packageName : new TreeSet<>(packageNames)) {
            String name = nameOf(place, environment, packageName);
            if (!session.tryLock(name)) {
                return packageName;
            }
            held.add(name);
        }
        return null;
    }

    /** Runs of all versions must agree on it. It has the table's place, since the names are a whole database's or server's. */
    private static String nameOf(String place, String environment, String packageName) {
        String all = String.join("\n", place, environment, packageName);
        return "tributary:" + UUID.nameUUIDFromBytes(all.getBytes(UTF_8));
    }

    @Override
    public void close() {
        lease.closeAfter(() -> {
            for (String name : held) {
                lease.transactions().unlock(name);
            }
        });
    }
}
