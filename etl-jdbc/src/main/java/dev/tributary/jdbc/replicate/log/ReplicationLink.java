package dev.tributary.jdbc.replicate.log;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.SqlErrors;
import dev.tributary.jdbc.pool.Connector;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.runtime.TaskThread;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;
import org.postgresql.replication.ReplicationSlotInfo;
import org.postgresql.replication.fluent.logical.ChainedLogicalCreateSlotBuilder;

/** A connection in PostgreSQL's replication mode. */
final class ReplicationLink implements AutoCloseable {
    private static final int OLDEST_VERSION = 13;
    private static final int SECONDS_BEFORE_TELLING = 2;
    private static final Duration PAUSE = Duration.ofMillis(1);
    private static final int PAUSES_BETWEEN_ASKING = 50;

    private final Database source;
    private final Connection connection;
    private String history = "";

    private ReplicationLink(Database source, Connection connection) {
        this.source = source;
        this.connection = connection;
    }

    /** Fails with advice if the server or the user is not set up for it. */
    static ReplicationLink open(Database source) {
        try (Lease lease = source.lease()) {
            source.run("read the settings of " + source, () -> requireSettings(source, lease.connection()));
        }
        Connector connector = source.connector();
        Properties properties = connector.properties();
        properties.setProperty("replication", "database");
        properties.setProperty("preferQueryMode", "simple");
        properties.setProperty("assumeMinServerVersion", "10");
        Connection connection = null;
        try {
            connection = requireNonNull(source.dialect()
                    .connect(connector.requireDriver().get(), source.address().url(), properties));
            ReplicationLink link = new ReplicationLink(source, connection);
            link.identify();
            return link;
        } catch (SQLException failure) {
            Sql.endQuietly(connection);
            throw refusal(source, failure);
        }
    }

    private static void requireSettings(Database source, Connection plain) throws SQLException {
        String level = Sql.texts(plain, "SHOW wal_level").get(0);
        if (plain.getMetaData().getDatabaseMajorVersion() < OLDEST_VERSION) {
            throw cannot(source, "it is older than PostgreSQL " + OLDEST_VERSION + ". Use a cursor column.");
        }
        if (Sql.hasRows(plain, "SELECT WHERE pg_is_in_recovery()")) {
            throw cannot(source, "it is a standby, where no publication can be made. Connect to the primary.");
        }
        if (!level.equals("logical")) {
            throw cannot(
                    source,
                    "its wal_level is " + level
                            + ". Run ALTER SYSTEM SET wal_level = logical and restart the server, or use a cursor column.");
        }
    }

    private static RunFailure refusal(Database source, SQLException failure) {
        String reason = source.dialect().errors().reason(failure);
        if (SqlErrors.hasState(failure, "42501")) {
            return cannot(source, reason + ". Have an administrator run ALTER ROLE ... REPLICATION for the user.");
        }
        if (SqlErrors.hasState(failure, "53300")) {
            return cannot(source, reason + ". Raise max_wal_senders and restart the server, or add retries.");
        }
        // A pooler refuses the option, or drops it, and then the server does not know the command.
        return SqlErrors.hasState(failure, "08P01", "42601")
                ? cannot(
                        source,
                        "it takes no replication connection (" + reason
                                + "). Connect to the server itself, not through a pooler such as PgBouncer.")
                : source.failure("open a replication connection to " + source, failure);
    }

    private static RunFailure cannot(Database source, String why) {
        return RunFailure.other("cannot follow the log of " + source + ": " + why);
    }

    private void identify() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            history = Sql.list(
                            statement.executeQuery("IDENTIFY_SYSTEM"),
                            row -> row.getString("systemid") + " " + row.getString("timeline"))
                    .get(0);
        }
    }

    /** The cluster and its timeline, which a failover or a recovery changes. */
    String history() {
        return history;
    }

    /** Its snapshot can be joined until this connection is used again. */
    ReplicationSlotInfo createSlot(String name, boolean isTemporary, Log log) throws SQLException {
        PGConnection own = connection.unwrap(PGConnection.class);
        ChainedLogicalCreateSlotBuilder slot = own.getReplicationAPI()
                .createReplicationSlot()
                .logical()
                .withSlotName(name)
                .withOutputPlugin("pgoutput");
        // The server waits for open transactions, and the driver does not notice an interrupt.
        FutureTask<ReplicationSlotInfo> creation =
                new FutureTask<>((isTemporary ? slot.withTemporaryOption() : slot)::make);
        Thread creator = new Thread(creation, "etl-create-slot");
        creator.setDaemon(true);
        creator.start();
        try {
            try {
                return creation.get(SECONDS_BEFORE_TELLING, TimeUnit.SECONDS);
            } catch (TimeoutException slow) {
                log.info("  waiting for the open transactions of " + source + " to end, to make a slot");
                return creation.get();
            }
        } catch (InterruptedException interrupt) {
            Sql.endQuietly(own::cancelQuery);
            Thread.currentThread().interrupt();
            throw RunFailure.cancelled();
        } catch (ExecutionException failed) {
            if (!(failed.getCause() instanceof SQLException failure)) {
                throw new IllegalStateException(failed);
            }
            if (SqlErrors.hasState(failure, "53400")
                    || String.valueOf(failure.getMessage()).contains("max_replication_slots")) {
                throw cannot(
                        source,
                        "it has no free replication slot. Drop one that pg_replication_slots shows to be unused, or raise max_replication_slots and restart the server.");
            }
            throw failure;
        }
    }

    /** Ends the export of a new slot's snapshot, and lets the connection lie idle for as long as a copy takes. */
    void rest() throws SQLException {
        Sql.execute(
                connection, "SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'idle_session_timeout'");
    }

    /** The copy is not temporary. */
    void copySlot(String temporary, String name) throws SQLException {
        Sql.execute(connection, "SELECT pg_copy_logical_replication_slot('" + temporary + "', '" + name + "', false)");
    }

    void dropSlot(String name) throws SQLException {
        Sql.execute(connection, "SELECT pg_drop_replication_slot('" + name + "')");
    }

    /** Only what is on disk is sent. A commit has the server put all before it there, which might otherwise take long. */
    void flushUpTo(String position) throws SQLException {
        Sql.execute(connection, "SELECT txid_current() WHERE pg_current_wal_flush_lsn() < '" + position + "'");
    }

    /** Takes the slot. The stream confirms nothing, though by default the driver would on every keep-alive. */
    PGReplicationStream start(String slot, String position) throws SQLException {
        try {
            return connection
                    .unwrap(PGConnection.class)
                    .getReplicationAPI()
                    .replicationStream()
                    .logical()
                    .withSlotName(slot)
                    .withStartPosition(LogSequenceNumber.valueOf(position))
                    .withAutomaticFlush(false)
                    .withSlotOption("proto_version", 1)
                    .withSlotOption("publication_names", slot)
                    .start();
        } catch (NoSuchMethodError old) {
            throw cannot(
                    source, "its driver is older than 42.7.6, and may confirm what was not copied. Use a newer one.");
        }
    }

    /** Gives the decoder every transaction that committed before {@code end}. */
    static void read(PGReplicationStream stream, long end, PgOutput decoder) throws SQLException {
        int pauses = 0;
        // The last transaction's commit, or a keep-alive, says how far the server has read.
        while (stream.getLastReceiveLSN().asLong() < end && decoder.lastCommit() < end) {
            TaskThread.stopIfCancelled();
            ByteBuffer message = stream.readPending();
            if (message != null) {
                decoder.accept(message);
            } else {
                if (++pauses % PAUSES_BETWEEN_ASKING == 0) {
                    stream.forceUpdateStatus();
                }
                TaskThread.pause(PAUSE);
            }
        }
    }

    /** It hangs up on a stream, since closing that would first read the rest of a later transaction into memory. */
    @Override
    public void close() {
        Sql.endQuietly(connection);
    }
}
