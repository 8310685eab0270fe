package dev.tributary.testing.tds;

import java.sql.Connection;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.h2.api.Trigger;

/** What H2 calls: T-SQL's functions, and the trigger that every table has. */
public final class Callbacks implements Trigger {
    static final Map<String, String> FUNCTIONS = Map.ofEntries(
            Map.entry("AS_DATETIME", "asDatetime"),
            Map.entry("NEXT_IDENTITY", "nextIdentity"),
            Map.entry("AS_VARCHAR", "asVarchar"),
            Map.entry("OBJECT_ID", "objectId"),
            Map.entry("APPLOCK_MODE", "lockMode"),
            Map.entry("DB_NAME", "databaseName"),
            Map.entry("SCHEMA_NAME", "schemaName"),
            Map.entry("CURRENT_TRANSACTION_ID", "transactionId"),
            Map.entry("DATABASEPROPERTYEX", "databaseProperty"),
            Map.entry("XACT_STATE", "transactionState"),
            Map.entry("SERVERPROPERTY", "serverProperty"),
            Map.entry("COLLATIONPROPERTY", "collationProperty"));

    private String schema;

    @Override
    public void init(Connection store, String schema, String trigger, String table, boolean before, int type) {
        this.schema = schema;
    }

    @Override
    public void fire(Connection store, Object[] before, Object[] after) {
        TdsTable table = session().storedIn(schema).orElseThrow();
        List<TdsColumn> columns = table.columns();
        for (int at = 0; after != null && at < after.length; at++) {
            after[at] = columns.get(at).type().narrow(after[at]);
            if (columns.get(at).identity()) {
                table.lastIdentity().accumulateAndGet(((Number) after[at]).longValue(), Math::max);
            }
        }
        session().changes.add(new TdsSession.RowChange(table, listOf(before), listOf(after)));
    }

    private static List<Object> listOf(Object[] row) {
        return row == null ? List.of() : Arrays.asList(row);
    }

    public static long nextIdentity(String schema) {
        return session().storedIn(schema).orElseThrow().lastIdentity().incrementAndGet();
    }

    public static LocalDateTime asDatetime(LocalDateTime time) {
        return (LocalDateTime) new SqlType(SqlType.Kind.DATETIME, 0, 0).narrow(time);
    }

    public static String asVarchar(String text) {
        return (String) new SqlType(SqlType.Kind.VARCHAR, 0, 0).narrow(text);
    }

    public static Integer objectId(String name) {
        return session().find(Tokens.of(name).next()).map(TdsTable::id).orElse(null);
    }

    public static String lockMode(String principal, String name, String owner) {
        if (!principal.equals("public") || !owner.equals("Session")) {
            throw new NotUnderstood("an application lock of " + principal + " and " + owner);
        }
        return session().equals(session().server.locks.get(List.of(session().database, name))) ? "Exclusive" : "NoLock";
    }

    public static String databaseName() {
        return session().database;
    }

    public static String schemaName() {
        return "dbo";
    }

    public static int transactionState() {
        return Math.min(1, session().transaction.count());
    }

    public static long transactionId() {
        return session().transaction.id();
    }

    public static String databaseProperty(String database, String name) {
        if (!name.equals("Collation")) {
            throw new NotUnderstood("a database's " + name);
        }
        return TdsColumn.USUAL_COLLATION;
    }

    public static String serverProperty(String name) {
        return switch (name) {
            case "EngineEdition" -> "" + session().server.edition;
            case "ServerName" -> "standin";
            default -> throw new NotUnderstood("the server's " + name);
        };
    }

    public static Integer collationProperty(String collation, String name) {
        if (!name.equals("CodePage")) {
            throw new NotUnderstood("a collation's " + name);
        }
        return collation == null ? null : 1252;
    }

    private static TdsSession session() {
        return TdsSession.CURRENT.get();
    }
}
