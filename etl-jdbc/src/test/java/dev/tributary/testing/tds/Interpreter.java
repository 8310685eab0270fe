package dev.tributary.testing.tds;

import dev.tributary.testing.tds.SqlError.Ends;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Runs statements, and ends as much as each error ends. */
record Interpreter(TdsSession session, TdsScope scope) {
    private static final Set<String> OPTIONS =
            Set.of("IMPLICIT_TRANSACTIONS", "XACT_ABORT", "FMTONLY", "NOCOUNT", "ANSI_WARNINGS");

    /** Leaves the batch. The error has been sent. */
    static final class Abort extends RuntimeException {}

    /** WAITFOR, which lasts until the client cancels it. */
    static final class Waiting extends RuntimeException {}

    interface Step {
        void run() throws SQLException;
    }

    /** Returns false if an error ended the scope. */
    boolean run(List<Statement> statements) throws SQLException {
        for (Statement statement : statements) {
            if (!attempt(statement.verb(), () -> run(statement))) {
                return false;
            }
        }
        return true;
    }

    /** Returns false if an error ended the scope. */
    boolean attempt(String verb, Step step) throws SQLException {
        try {
            step.run();
            if (session.transaction.count() == 0 && scope.level() != TdsScope.Level.TRIGGER) {
                session.transaction.end(true);
            }
            return true;
        } catch (SqlError error) {
            if (error.ends() == Ends.CONNECTION) {
                throw error;
            }
            session.reply.error(error);
            if (error.ends() == Ends.DOOMED_TRANSACTION) {
                session.reply.error(
                        new SqlError(3998, Ends.TRANSACTION, "An uncommittable transaction was rolled back."));
            }
            boolean isSyntax = error.severity() == 15;
            if (error.ends().compareTo(Ends.TRANSACTION) >= 0
                    || (!isSyntax && (session.isOn("XACT_ABORT") || session.server.isWarehouse()))) {
                session.transaction.end(false);
                throw new Abort();
            }
            done(TdsReply.ERROR, verb, 0);
            return error.ends() == Ends.STATEMENT;
        }
    }

    /** SET options and temporary tables end with a procedure or a trigger. */
    void nested(Step step) throws SQLException {
        Set<String> options = Set.copyOf(session.options);
        List<TdsTable> tables = List.copyOf(session.temporaryTables);
        try {
            step.run();
        } finally {
            session.options.clear();
            session.options.addAll(options);
            session.temporaryTables.retainAll(tables);
        }
    }

    private void run(Statement statement) throws SQLException {
        Tokens tokens = new Tokens(statement.tokens());
        TdsStorage storage = new TdsStorage(session, scope);
        boolean onlyDescribes = session.isOn("FMTONLY");
        switch (statement.verb()) {
            case "SET" -> set(tokens);
            case "BLOCK" -> run(statement.body());
            case "IF" ->
                run(Boolean.TRUE.equals(storage.evaluate(tokens.rest())) ? statement.body() : statement.otherwise());
            case "SELECT" ->
                send(onlyDescribes ? new Rows(storage.describe(tokens), List.of()) : storage.query(tokens));
            case "INSERT", "UPDATE", "DELETE", "MERGE" -> {
                if (onlyDescribes) {
                    count(statement.verb(), 0);
                } else {
                    // The only MERGE that it knows updates.
                    finish(statement.verb().replace("MERGE", "UPDATE"), storage.change(statement), true);
                }
            }
            case "CREATE", "ALTER", "DROP" -> {
                new Definitions(session, scope).run(statement);
                done(0, statement.verb(), 0);
            }
            case "BEGIN", "COMMIT", "ROLLBACK", "SAVE" -> control(tokens);
            case "USE" -> {
                session.database =
                        session.server.catalog.database(tokens.peek(1).name()).name;
                session.reply.database(session.database);
            }
            case "RAISERROR" -> {
                // It ends nothing, even under XACT_ABORT.
                session.reply.error(
                        new SqlError(50_000, Ends.STATEMENT, tokens.peek(2).string()));
                done(TdsReply.ERROR, "", 0);
            }
            case "THROW" ->
                throw new SqlError(
                        Integer.parseInt(tokens.peek(1).text()),
                        Ends.SCOPE,
                        tokens.peek(3).string());
            case "WAITFOR" -> throw new Waiting();
            default -> new Procedures(session, scope).execute(tokens);
        }
    }

    private void set(Tokens tokens) {
        tokens.expect("SET");
        if (tokens.take("TRANSACTION ISOLATION LEVEL")) {
            session.options.remove("SNAPSHOT");
            if (!tokens.take("READ COMMITTED")) {
                tokens.expect("SNAPSHOT");
                session.options.add("SNAPSHOT");
            }
            return;
        }
        // H2 ends the younger transaction, so a session that asks for this must also begin first.
        if (tokens.take("DEADLOCK_PRIORITY HIGH")) {
            return;
        }
        if (tokens.take("ROWCOUNT")) {
            session.rowLimit = Integer.parseInt(tokens.toString());
            return;
        }
        String option = tokens.next().word();
        if (option.equals("IDENTITY_INSERT")) {
            option += " " + session.require(tokens.next()).id();
        } else if (!OPTIONS.contains(option)) {
            throw new NotUnderstood("SET " + option);
        }
        session.options.remove(option);
        if (!tokens.take("OFF")) {
            tokens.expect("ON");
            session.options.add(option);
        }
        tokens.expectEnd();
    }

    private void control(Tokens tokens) throws SQLException {
        String verb = tokens.next().word();
        tokens.take("TRANSACTION", "TRAN");
        if (session.server.isWarehouse() && !tokens.isEmpty()) {
            throw SqlError.syntax(103_010, verb);
        }
        if (verb.equals("BEGIN")) {
            session.transaction.begin();
        } else if (verb.equals("COMMIT")) {
            session.transaction.commit();
        } else if (verb.equals("SAVE")) {
            session.transaction.save(tokens.next().name());
        } else if (tokens.isEmpty()) {
            session.transaction.rollBack();
        } else {
            session.transaction.rollBackTo(tokens.next().name());
        }
        tokens.expectEnd();
    }

    /** Runs the table's triggers, whose own counts reach the client before the statement's. */
    void finish(String verb, TdsStorage.Change change, boolean firesTriggers) throws SQLException {
        for (TdsTable.Trigger trigger : change.table().triggers()) {
            if (firesTriggers && trigger.verbs().contains(verb)) {
                fire(trigger, change);
            }
        }
        count(verb, change.count());
    }

    private void fire(TdsTable.Trigger trigger, TdsStorage.Change change) throws SQLException {
        TdsScope inside = new TdsScope(TdsScope.Level.TRIGGER);
        inside.pseudoTables().put("inserted", side(change, TdsSession.RowChange::after));
        inside.pseudoTables().put("deleted", side(change, TdsSession.RowChange::before));
        int before = session.transaction.count();
        nested(() -> {
            session.options.add("XACT_ABORT");
            new Interpreter(session, inside).run(trigger.body());
        });
        if (session.transaction.count() < before) {
            throw new SqlError(3609, Ends.TRANSACTION, "The transaction ended in the trigger.");
        }
    }

    private static Rows side(TdsStorage.Change change, Function<TdsSession.RowChange, List<Object>> side) {
        return new Rows(
                change.table().columns(),
                change.rows().stream()
                        .filter(row -> row.table().id() == change.table().id())
                        .map(side)
                        .filter(row -> !row.isEmpty())
                        .map(List::toArray)
                        .toList());
    }

    void send(Rows rows) {
        session.reply.rows(rows);
        count("SELECT", rows.values().size());
    }

    private void count(String verb, long count) {
        done(session.isOn("NOCOUNT") ? 0 : TdsReply.COUNT, verb, count);
    }

    private void done(int status, String verb, long count) {
        session.reply.done(scope.doneToken(), status, verb, count);
    }
}
