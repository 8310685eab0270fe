package dev.tributary.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.FlowConnection;
import dev.tributary.plan.Binder;
import dev.tributary.runtime.OperatorContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The table that a component writes, and may {@code create}. */
public record TargetTable(Database database, TableName name, boolean create) {
    /** Looks at it at validation with {@code --connect}, unless it is missing and will be created. */
    public void check(Binder binder, Sql.Call<TableRules, ?> look) {
        Database.checkIfConnected(binder, "table " + name, () -> {
            name.requireKnown();
            try {
                return (create && database.address().isYetToBeCreated())
                        || database.inspect(
                                binder,
                                name.simpleName(),
                                open -> isToBeCreated(open) || look.apply(rulesOn(open)) != null);
            } finally {
                if (create) {
                    database.expectDefinition(name.simpleName());
                }
            }
        });
    }

    /** {@code key} names the primary key of a new table. */
    public <T> T open(
            Schema schema,
            List<String> key,
            FlowConnection flow,
            OperatorContext context,
            Sql.Call<TableRules, T> use) {
        Connection connection = flow.lease().connection();
        return database.call("write table " + name, () -> {
            if (isToBeCreated(connection)) {
                String parts = definitionOf(schema, Mistake.mapAll(key, schema::indexOf), connection);
                String table = name.quotedAsNew(connection, database.dialect());
                context.log("CREATE TABLE " + table + parts);
                flow.create("CREATE TABLE " + table + parts, table);
            }
            return use.apply(rulesOn(connection));
        });
    }

    private boolean isToBeCreated(Connection connection) throws SQLException {
        return create && name.find(connection, database.dialect()).isEmpty();
    }

    private TableRules rulesOn(Connection connection) throws SQLException {
        return database.dialect().rulesOf(name.require(connection, database.dialect()), connection);
    }

    private String definitionOf(Schema schema, List<Integer> key, Connection connection) throws SQLException {
        JdbcDialect dialect = database.dialect();
        dialect.checkNew(name.simpleName(), schema.names());
        List<String> names = new ArrayList<>();
        StringJoiner parts = new StringJoiner(", ", " (", ")");
        for (Column column : schema.columns()) {
            boolean isKey = key.contains(names.size());
            String quoted = dialect.quote(dialect.asIfUnquoted(column.name(), connection));
            names.add(quoted);
            String notNull = isKey || column.required() ? " NOT NULL" : "";
            parts.add(quoted + " " + dialect.ddlOf(column.type(), isKey) + notNull);
        }
        if (!key.isEmpty()) {
            parts.add(key.stream().distinct().map(names::get).collect(joining(", ", "PRIMARY KEY (", ")")));
        }
        return parts.toString();
    }
}
