package dev.tributary.testing.tds;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.tds.SqlError.Ends;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** CREATE, ALTER and DROP. */
record Definitions(TdsSession session, TdsScope scope) {
    private static final Set<String> CONSTRAINTS = Set.of("CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK");

    void run(Statement statement) throws SQLException {
        Tokens tokens = new Tokens(statement.tokens());
        TdsCatalog catalog = session.server.catalog;
        if (tokens.take("CREATE DATABASE")) {
            catalog.create(tokens.next().name());
            tokens.expect("COLLATE " + TdsColumn.USUAL_COLLATION);
        } else if (tokens.take("ALTER DATABASE")) {
            TdsCatalog.Database database = catalog.database(tokens.next().name());
            tokens.expect("SET ALLOW_SNAPSHOT_ISOLATION ON");
            database.allowsSnapshots = true;
        } else if (tokens.take("CREATE UNIQUE INDEX")) {
            createIgnoringIndex(tokens);
        } else if (tokens.take("CREATE SCHEMA")) {
            catalog.database(session.database).schemas.add(tokens.next().name());
        } else if (tokens.take("CREATE TRIGGER")) {
            createTrigger(tokens, statement.body());
        } else if (tokens.take("ALTER TABLE")) {
            alter(session.require(tokens.next()), tokens);
        } else if (tokens.take("DROP TABLE")) {
            drop(tokens.take("IF EXISTS"), tokens.next());
        } else {
            tokens.expect("CREATE TABLE");
            createTable(tokens.next(), tokens.group().split());
        }
        tokens.expectEnd();
    }

    /** Adds or redefines a column, which no rollback undoes here. */
    private void alter(TdsTable table, Tokens tokens) throws SQLException {
        session.transaction.touch();
        boolean adds = tokens.take("ADD");
        if (!adds) {
            tokens.expect("ALTER COLUMN");
        }
        Tokens item = tokens.split().get(0);
        Optional<TdsColumn> old = table.column(item.peek(0).name());
        String ddl = "ALTER TABLE " + table.inH2() + (adds ? " ADD " : " ALTER COLUMN ") + column(item, table);
        List<TdsColumn> columns = table.columns();
        old.ifPresent(former -> columns.set(columns.indexOf(former), columns.remove(columns.size() - 1)));
        try (Connection store = session.server.openStore()) {
            Sql.execute(store, ddl);
        }
    }

    private void createIgnoringIndex(Tokens tokens) throws SQLException {
        tokens.next();
        tokens.expect("ON");
        TdsTable table = session.require(tokens.next());
        String column = Translation.quote(tokens.group().next().name());
        tokens.expect("WITH ( IGNORE_DUP_KEY = ON )");
        try (Connection store = session.server.openStore()) {
            Sql.execute(store, "CREATE UNIQUE INDEX ON " + table.inH2() + " (" + column + ")");
        }
        session.server.catalog.ignoringDuplicates.add(table.id());
    }

    private void createTrigger(Tokens tokens, List<Statement> body) {
        String name = tokens.next().name();
        tokens.expect("ON");
        TdsTable table = session.require(tokens.next());
        tokens.expect("AFTER");
        Set<String> verbs = new HashSet<>();
        tokens.split().forEach(verb -> verbs.add(verb.next().word()));
        table.triggers().add(new TdsTable.Trigger(name, verbs, body));
    }

    private void drop(boolean mayBeMissing, Token name) throws SQLException {
        session.transaction.touch();
        if (session.find(name).isPresent()) {
            TdsTable table = session.require(name);
            session.homeOf(name).remove(table);
            session.transaction.onRollback(() -> session.homeOf(name).add(table));
        } else if (!mayBeMissing) {
            throw new SqlError(3701, 11, Ends.STATEMENT, "Cannot drop the table '" + name.name() + "'.");
        }
    }

    private void createTable(Token name, List<Tokens> items) throws SQLException {
        session.transaction.touch();
        TdsCatalog catalog = session.server.catalog;
        TdsCatalog.Database database = catalog.database(session.databaseOf(name));
        if (session.find(name).isPresent()) {
            throw new SqlError(2714, Ends.TRANSACTION, "There is already an object named '" + name.name() + "'.");
        }
        if (!database.schemas.contains(session.schemaOf(name))) {
            throw new SqlError(2760, Ends.TRANSACTION, "The schema \"" + session.schemaOf(name) + "\" does not exist.");
        }
        TdsTable table = new TdsTable(
                catalog.ids.incrementAndGet(),
                database.name,
                session.schemaOf(name),
                name.name(),
                new ArrayList<>(),
                new CopyOnWriteArrayList<>(),
                new CopyOnWriteArrayList<>(),
                new AtomicLong());
        session.homeOf(name).add(table);
        session.transaction.onRollback(() -> session.homeOf(name).remove(table));
        StringJoiner ddl = new StringJoiner(", ", "CREATE TABLE " + table.inH2() + " (", ")");
        for (Tokens item : items) {
            ddl.add(CONSTRAINTS.contains(item.peek(0).word()) ? translate(item) : column(item, table));
        }
        // On another connection, since H2 commits at any DDL.
        try (Connection store = session.server.openStore();
                java.sql.Statement statement = store.createStatement()) {
            statement.execute("CREATE SCHEMA " + table.schemaInH2());
            statement.execute(ddl.toString());
            statement.execute("CREATE TRIGGER " + table.schemaInH2() + ".watch BEFORE INSERT, UPDATE, DELETE ON "
                    + table.inH2() + " FOR EACH ROW CALL '" + Callbacks.class.getName() + "'");
            table.constraints().addAll(Constraint.read(table, store, session));
        }
    }

    private String column(Tokens item, TdsTable table) {
        String name = item.next().name();
        SqlType type = SqlType.parse(item);
        String collation = item.take("COLLATE") ? item.next().name() : type.isText() ? TdsColumn.USUAL_COLLATION : null;
        boolean identity = item.take("IDENTITY ( 1 , 1 )", "IDENTITY");
        boolean nullable = !identity && !item.has("PRIMARY") && !item.has("NOT NULL");
        TdsColumn column = new TdsColumn(name, type, collation, nullable, identity);
        table.columns().add(column);
        return Translation.quote(name) + " " + column.typeInH2()
                + (identity ? " DEFAULT NEXT_IDENTITY('" + table.schemaInH2() + "') " : " ") + translate(item);
    }

    private String translate(Tokens tokens) {
        return new Translation(tokens.copy(), scope, session).sql;
    }
}
