package dev.tributary.testing.tds;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the server remembers of one connection. */
final class TdsSession {
    /** For the functions and triggers that H2 calls, which it does on the session's thread. */
    static final ThreadLocal<TdsSession> CURRENT = new ThreadLocal<>();

    final StandIn server;
    final int id;
    final Connection store;
    final TdsTransaction transaction;
    final List<TdsTable> temporaryTables = new ArrayList<>();
    /** The SET options that are on, and the isolation level. */
    final Set<String> options = new HashSet<>();

    String database = "master";
    int rowLimit;
    TdsReply reply = new TdsReply();
    /** What the running statement has done to rows. */
    List<RowChange> changes = new ArrayList<>();

    /** A side is empty if the row is new, or gone. */
    record RowChange(TdsTable table, List<Object> before, List<Object> after) {}

    TdsSession(StandIn server, int id) throws SQLException {
        this.server = server;
        this.id = id;
        store = server.openStore();
        store.setAutoCommit(false);
        transaction = new TdsTransaction(this, store);
        options.addAll(server.userOptions);
    }

    boolean isOn(String option) {
        return options.contains(option);
    }

    String databaseOf(Token name) {
        return name.parts().size() == 3 ? name.parts().get(0) : database;
    }

    String schemaOf(Token name) {
        int parts = name.parts().size();
        return parts == 1 || name.parts().get(parts - 2).isEmpty()
                ? "dbo"
                : name.parts().get(parts - 2);
    }

    List<TdsTable> homeOf(Token name) {
        return name.name().startsWith("#") ? temporaryTables : server.catalog.tables;
    }

    Optional<TdsTable> find(Token name) {
        return homeOf(name).stream()
                .filter(table -> table.name().equalsIgnoreCase(name.name()))
                .filter(table -> name.name().startsWith("#")
                        || (table.schema().equalsIgnoreCase(schemaOf(name))
                                && table.database().equalsIgnoreCase(databaseOf(name))))
                .findFirst();
    }

    TdsTable require(Token name) {
        return find(name)
                .orElseThrow(() -> new SqlError(
                        208, SqlError.Ends.SCOPE, "Invalid object name '" + String.join(".", name.parts()) + "'."));
    }

    Optional<TdsTable> storedIn(String schemaInH2) {
        return Stream.concat(temporaryTables.stream(), server.catalog.tables.stream())
                .filter(table -> table.schemaInH2().equalsIgnoreCase(schemaInH2))
                .findFirst();
    }
}
