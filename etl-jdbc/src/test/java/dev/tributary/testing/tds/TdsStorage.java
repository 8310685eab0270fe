package dev.tributary.testing.tds;

import static java.util.stream.Collectors.joining;

import dev.tributary.testing.tds.SqlError.Ends;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.h2.jdbc.JdbcResultSet;
import org.h2.value.Value;
import org.h2.value.ValueToObjectConverter;

/** Has H2 read and write rows, under SQL Server's rules. */
record TdsStorage(TdsSession session, TdsScope scope) {
    /** What one statement did. */
    record Change(TdsTable table, long count, List<TdsSession.RowChange> rows) {}

    private interface Work {
        long count() throws SQLException;
    }

    List<TdsColumn> describe(Tokens select) {
        Translation query = new Translation(select, scope, session);
        try (PreparedStatement statement = query.prepare()) {
            return columns(query, statement.getMetaData());
        } catch (SQLException failure) {
            throw StoreErrors.translate(failure, null);
        }
    }

    Rows query(Tokens select) throws SQLException {
        Translation query = new Translation(select, scope, session);
        if (query.readsRows) {
            touch(query.tables);
        }
        try (PreparedStatement statement = query.prepare();
                ResultSet result = statement.executeQuery()) {
            Rows rows = new Rows(columns(query, result.getMetaData()), new ArrayList<>());
            while (result.next() && (session.rowLimit == 0 || rows.values().size() < session.rowLimit)) {
                Object[] row = new Object[rows.columns().size()];
                for (int at = 0; at < row.length; at++) {
                    // As java.time's classes, where getObject would give those that a zone moves.
                    Value value = result.unwrap(JdbcResultSet.class).getInternal(at + 1);
                    row[at] = ValueToObjectConverter.valueToDefaultObject(value, null, false);
                }
                rows.values().add(row);
            }
            return rows;
        } catch (SQLException failure) {
            throw StoreErrors.translate(failure, null);
        }
    }

    Object evaluate(List<Token> expression) throws SQLException {
        List<Token> select = new ArrayList<>(Tokens.of("SELECT").rest());
        select.addAll(expression);
        return query(new Tokens(select)).values().get(0)[0];
    }

    /** A table's column keeps its T-SQL type, and an expression has a name only if it is given one. */
    private static List<TdsColumn> columns(Translation query, ResultSetMetaData result) throws SQLException {
        List<TdsColumn> columns = new ArrayList<>();
        for (int at = 1; at <= result.getColumnCount(); at++) {
            String label = result.getColumnLabel(at);
            boolean isStored = !result.getTableName(at).isEmpty();
            Optional<TdsColumn> stored = query.column(result.getColumnName(at)).filter(column -> isStored);
            Optional<SqlType> cast = query.castAt(at - 1, result.getColumnCount());
            columns.add(
                    stored.isPresent()
                            ? stored.get().named(label)
                            : new TdsColumn(
                                    isStored || query.mentions(label) ? label : "",
                                    cast.isPresent() ? cast.get() : SqlType.of(result, at)));
        }
        return columns;
    }

    Change change(Statement statement) throws SQLException {
        Tokens tokens = new Tokens(statement.tokens());
        Translation change = new Translation(tokens.copy(), scope, session);
        tokens.before(statement.verb());
        tokens.expect("INSERT INTO", "UPDATE", "DELETE FROM", "DELETE T FROM", "MERGE INTO");
        TdsTable table = session.require(tokens.next());
        if (statement.verb().equals("INSERT") && tokens.at("(")) {
            checkIdentity(table, tokens.group().split());
        }
        touch(change.tables);
        return atomically(table, () -> {
            try (PreparedStatement prepared = change.prepare()) {
                return prepared.executeUpdate();
            }
        });
    }

    private void checkIdentity(TdsTable table, List<Tokens> names) {
        boolean isGiven = names.stream()
                .flatMap(name -> table.column(name.next().name()).stream())
                .anyMatch(TdsColumn::identity);
        if (isGiven != session.isOn("IDENTITY_INSERT " + table.id())) {
            throw new SqlError(isGiven ? 544 : 545, Ends.STATEMENT, "IDENTITY_INSERT is " + (isGiven ? "OFF." : "ON."));
        }
    }

    Change load(TdsTable table, Rows rows) throws SQLException {
        touch(List.of(table));
        String sql = "INSERT INTO " + table.inH2()
                + rows.columns().stream()
                        .map(column -> Translation.quote(column.name()))
                        .collect(joining(", ", " (", ") VALUES ("))
                + String.join(", ", Collections.nCopies(rows.columns().size(), "?")) + ")";
        return atomically(table, () -> {
            try (PreparedStatement insert = session.store.prepareStatement(sql)) {
                for (Object[] row : rows.values()) {
                    for (int at = 0; at < row.length; at++) {
                        insert.setObject(at + 1, row[at]);
                    }
                    insert.executeUpdate();
                }
            }
            return rows.values().size();
        });
    }

    private Change atomically(TdsTable table, Work work) throws SQLException {
        if (session.rowLimit > 0) {
            throw new NotUnderstood("a change under SET ROWCOUNT");
        }
        Savepoint before = session.store.setSavepoint();
        session.changes = new ArrayList<>();
        try {
            long count = work.count();
            session.changes.forEach(session.server::strike);
            return new Change(table, count, session.changes);
        } catch (SQLException | SqlError failure) {
            SqlError error = failure instanceof SQLException h2 ? StoreErrors.translate(h2, table) : (SqlError) failure;
            if (error.ends() == Ends.STATEMENT) {
                session.store.rollback(before);
            }
            if (error.number() == 2601 && session.server.catalog.ignoringDuplicates.contains(table.id())) {
                return new Change(table, 0, List.of());
            }
            throw error;
        }
    }

    private void touch(List<TdsTable> tables) throws SQLException {
        session.transaction.touch();
        for (TdsTable table : tables) {
            if (session.isOn("SNAPSHOT") && !session.server.catalog.database(table.database()).allowsSnapshots) {
                throw new SqlError(
                        3952, Ends.TRANSACTION, "Snapshot isolation is not allowed in '" + table.database() + "'.");
            }
        }
    }
}
