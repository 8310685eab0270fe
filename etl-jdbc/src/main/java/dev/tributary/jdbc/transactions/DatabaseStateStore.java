package dev.tributary.jdbc.transactions;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.state.StateRows;
import dev.tributary.jdbc.state.StateTable;
import dev.tributary.runtime.TaskThread;
import dev.tributary.state.StateStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link StateTable} in the transaction of a flow's writers. Once created it is never dropped, since other runs share it. */
final class DatabaseStateStore implements StateStore {
    private static final int TRIES = 50;
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final FlowConnection flow;
    private final Database database;
    private final JdbcDialect dialect;
    private @Nullable StateTable table;
    private @Nullable StateRows rows;
    private @Nullable Boolean isWritable;

    DatabaseStateStore(FlowConnection flow) {
        this.flow = flow;
        database = flow.database;
        dialect = database.dialect();
    }

    @Override
    public String describe(Key key) {
        return toString();
    }

    @Override
    public Map<Key, String> heads(String environment) {
        return ifThere("read", found -> found.heads(environment)).orElse(Map.of());
    }

    @Override
    public @Nullable String head(Key key) {
        return ifThere("read", found -> Optional.ofNullable(found.head(key)))
                .flatMap(head -> head)
                .orElse(null);
    }

    @Override
    public void readParts(Key key, Consumer<String> reader) {
        ifThere("read", found -> {
            found.readParts(key, reader);
            return true;
        });
    }

    @Override
    public void prepareToWrite() {
        database.call("use " + this, this::findOrCreate);
    }

    @Override
    public boolean mayWrite() {
        if (isWritable == null) {
            isWritable = tryRights();
        }
        return isWritable;
    }

    private boolean tryRights() {
        return database.call("use " + this, () -> {
            // Where a refusal would end the transaction, nothing is tried that could meet one.
            boolean canTry = flow.canRecover();
            if (!canTry && database.address().isOnAServer()) {
                return false;
            }
            try {
                if (flow.attempt(this::find).isPresent() || (rows == null && (!canTry || create().isPresent()))) {
                    return false;
                }
                return flow.attempt(findOrCreate()::requireWritable).isEmpty();
            } catch (Mistake unusable) {
                return false;
            }
        });
    }

    @Override
    public void write(Key key, @Nullable String expected, String head, int keptParts, Iterator<String> parts) {
        prepareToWrite();
        database.run("write " + this, this::beginToWrite);
        if (!database.call("write " + this, () -> findOrCreate().write(key, expected, head, keptParts, parts))) {
            throw RunFailure.other("another run has changed the state of " + key.name() + " in " + this
                    + " since this one read it, so this one stops rather than load the same rows. Run it again.");
        }
    }

    @Override
    public void delete(Key key) {
        ifThere("write", found -> {
            beginToWrite();
            found.delete(key);
            return true;
        });
    }

    private void beginToWrite() throws SQLException {
        flow.beginWork();
        flow.lease().requireDurability();
    }

    private <T> Optional<T> ifThere(String verb, Sql.Call<StateRows, T> use) {
        if (flow.lease == null
                && database.address().known()
                && database.address().isYetToBeCreated()) {
            return Optional.empty();
        }
        return database.call(verb + " " + this, () -> {
            StateRows found = find();
            return found == null ? Optional.empty() : Optional.of(use.apply(found));
        });
    }

    private @Nullable StateRows find() throws SQLException {
        if (rows == null) {
            rows = table().find(connection()).orElse(null);
        }
        return rows;
    }

    private StateRows findOrCreate() throws SQLException {
        Optional<SQLException> refusal = find() == null ? create() : Optional.empty();
        if (rows == null) {
            String reason = refusal.map(dialect.errors()::reason).orElse("this user cannot see it");
            throw RunFailure.other("cannot create " + this + ", which remembers what has been loaded: " + reason
                    + ". Have it created as follows, and grant this user SELECT, INSERT, UPDATE and DELETE on it: "
                    + table().ddl(connection()));
        }
        return rows;
    }

    /** Returns the database's refusal, unless another run or task has created the table meanwhile. */
    private Optional<SQLException> create() throws SQLException {
        String ddl = table().ddl(connection());
        for (int tries = 1; ; tries++) {
            Optional<SQLException> refusal = flow.tryToCreate(ddl);
            if (find() != null) {
                return Optional.empty();
            }
            // SQLite, DuckDB and Access refuse the second of two at once. Others have it wait for the first one's
            // commit.
            boolean mayBeUnderWay = dialect.has(Feature.ALWAYS_SNAPSHOT) || !dialect.commitsAtomically();
            if (tries == TRIES || !mayBeUnderWay || !flow.isEmpty()) {
                return refusal;
            }
            flow.beginAgain();
            TaskThread.pause(PAUSE);
        }
    }

    private StateTable table() throws SQLException {
        if (!database.address().known()) {
            throw RunFailure.other(
                    "the connection that holds its state depends on a value that is not known. Pass it with -D, as for a run.");
        }
        if (table == null) {
            table = new StateTable(homes(), dialect);
        }
        return table;
    }

    /** A sequence's script may have changed the schema or the database, but state stays where any connection finds it. */
    private List<Table.Home> homes() throws SQLException {
        if (!flow.lease().mayBeSetUp()) {
            return dialect.searchPath(connection());
        }
        try (Lease fresh = flow.locks.lease(database.pool())) {
            String catalog = fresh.connection().getCatalog();
            boolean hasMoved = !Objects.equals(catalog, connection().getCatalog());
            return dialect.searchPath(fresh.connection()).stream()
                    .map(home -> hasMoved ? new Table.Home(catalog, home.schema()) : home)
                    .toList();
        }
    }

    private Connection connection() {
        return flow.lease().connection();
    }

    @Override
    public String toString() {
        return "table " + StateTable.NAME + " of " + database.identity();
    }
}
