package dev.tributary.jdbc.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.runtime.TaskThread;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One of a server's named locks, on a connection of its own, whose end frees it. */
record RunLock(Lease lease, String name) implements DatabaseConnection.Lock {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final DatabaseConnection.Lock NONE = () -> {};

    /** It asks again and again, since a call that waited would keep one of a pooler's connections from the run ahead. */
    static DatabaseConnection.Lock take(Database database, String environment, String packageName) {
        if (!database.address().isOnAServer()) {
            return NONE;
        }
        DatabaseConnection.Lock lock = tryToTake(database, environment, packageName);
        if (lock == null) {
            database.log().info("waiting for another run of " + packageName + ", which has its turn in " + database);
        }
        while (lock == null) {
            TaskThread.pause(PAUSE);
            lock = tryToTake(database, environment, packageName);
        }
        return lock;
    }

    private static DatabaseConnection.@Nullable Lock tryToTake(
            Database database, String environment, String packageName) {
        Lease lease = database.pool().lease();
        boolean isHeld = false;
        try {
            Transactions session = lease.transactions();
            if (!session.hasLocks()) {
                return NONE;
            }
            String name = nameOf(environment, packageName, lease.connection());
            isHeld = session.tryLock(name);
            if (isHeld) {
                // A run that is cancelled keeps its turn until it has tidied up.
                lease.leaveWatchingToBorrowers();
            }
            return isHeld ? new RunLock(lease, name) : null;
        } catch (SQLException failure) {
            TaskThread.stopIfCancelled();
            if (database.dialect().errors().isFatal(failure)) {
                throw database.failure("take its turn in " + database, failure);
            }
            // Clusters such as Galera refuse these locks.
            return NONE;
        } finally {
            if (!isHeld) {
                lease.close();
            }
        }
    }

    /** Runs of all versions must agree on it. It has the table's place, since the names are a whole database's or server's. */
    private static String nameOf(String environment, String packageName, Connection connection) throws SQLException {
        String all = String.join("\n", connection.getCatalog(), connection.getSchema(), environment, packageName);
        return "tributary:" + UUID.nameUUIDFromBytes(all.getBytes(UTF_8));
    }

    @Override
    public void close() {
        lease.closeAfter(() -> lease.transactions().unlock(name));
    }
}
