package dev.tributary.testing.tds;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * Stands in for SQL Server: it speaks TDS 7.4 to the real driver on loopback, and keeps rows in H2. Transactions and
 * errors follow Microsoft's documentation. Readers take no locks, and trailing spaces count in comparisons.
 *
 * <p>Closing it fails the test if it met anything that it does not understand, or that is not in the {@link Grammar}.
 */
public final class StandIn implements AutoCloseable {
    static final String PASSWORD = "standin7";

    final TdsCatalog catalog = new TdsCatalog();
    final Set<String> userOptions = ConcurrentHashMap.newKeySet();

    /** The session that has each application lock, by database and name. */
    final Map<List<String>, TdsSession> locks = new ConcurrentHashMap<>();

    volatile int edition = 3;
    volatile boolean finishesCalls;

    private final String storeUrl = "jdbc:h2:mem:" + UUID.randomUUID()
            + ";MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;LOCK_TIMEOUT=60000";
    private final Connection store = openStore();
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Thread acceptor = new Thread(this::accept, "stand-in");
    private final Map<Socket, Thread> conversations = new ConcurrentHashMap<>();
    private final List<Received> received = Collections.synchronizedList(new ArrayList<>());
    private final Map<String, List<Statement>> compiled = new ConcurrentHashMap<>();
    private final Map<Object, SqlError> traps = new ConcurrentHashMap<>();
    private final List<Exception> complaints = new CopyOnWriteArrayList<>();

    /** Some SQL, and its parameters as they were declared, like "@P0 int,@P1 varchar(8000)". */
    public record Received(String sql, String parameters) {}

    public StandIn() throws IOException, SQLException {
        try (java.sql.Statement statement = store.createStatement()) {
            for (Map.Entry<String, String> function : Callbacks.FUNCTIONS.entrySet()) {
                statement.execute("CREATE ALIAS " + function.getKey() + " FOR '" + Callbacks.class.getName() + "."
                        + function.getValue() + "'");
            }
        }
        acceptor.start();
    }

    /** Of the database master. */
    public String url() {
        return "jdbc:sqlserver://" + listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort()
                + ";encrypt=false;user=loader;password=" + PASSWORD;
    }

    /** Sets an option such as XACT_ABORT for later sessions, as the server's "user options" do. */
    public void turnOn(String option) {
        userOptions.add(option);
    }

    /** Editions 6 and 11 are Synapse and Fabric, which have no savepoints, and where any error ends the transaction. */
    public void beEdition(int engineEdition) {
        edition = engineEdition;
    }

    /** Runs the rest of a request's calls after one has aborted. Microsoft does not say whether SQL Server does. */
    public void finishCallsAfterAnAbort() {
        finishesCalls = true;
    }

    /** Fails the next statement that writes or deletes a row with this value. A full disk stays full. */
    public void failAt(Object value, SqlError error) {
        traps.put(value, error);
    }

    /** Each batch and prepared statement so far, once. */
    public List<Received> received() {
        return List.copyOf(received);
    }

    boolean isWarehouse() {
        return edition == 6 || edition == 11;
    }

    Connection openStore() throws SQLException {
        return DriverManager.getConnection(storeUrl);
    }

    void note(String sql, String parameters) {
        received.add(new Received(sql, parameters == null ? "" : parameters));
    }

    List<Statement> compile(String sql, String parameters) {
        note(sql, parameters);
        return compiled.computeIfAbsent(sql, text -> {
            List<Statement> statements = Statement.parse(text);
            Grammar.check(statements);
            return statements;
        });
    }

    void strike(TdsSession.RowChange change) {
        Stream.concat(change.before().stream(), change.after().stream())
                .filter(value -> value != null && traps.containsKey(value))
                .forEach(value -> {
                    throw traps.get(value).isLackOfSpace() ? traps.get(value) : traps.remove(value);
                });
    }

    void complain(Exception bug) {
        complaints.add(bug);
    }

    private void accept() {
        try {
            for (int id = 51; ; id++) {
                Socket socket = listener.accept();
                Thread thread = new Thread(new Conversation(this, socket, id), "stand-in-" + id);
                conversations.put(socket, thread);
                thread.start();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        listener.close();
        Uninterruptibles.joinUninterruptibly(acceptor);
        for (Socket socket : conversations.keySet()) {
            socket.close();
        }
        conversations.values().forEach(Uninterruptibles::joinUninterruptibly);
        store.close();
        if (!complaints.isEmpty()) {
            throw new AssertionError("The stand-in does not understand " + complaints.get(0), complaints.get(0));
        }
    }
}
